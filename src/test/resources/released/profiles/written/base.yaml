description: Two pool sizes, with gates
workload: {name: oltp_read_write, tables: 1, table_size: 100}
users: [1]
rampup: 100ms
duration: 500ms
trials: 2
target: {kind: embedded, server-version: 11.4.5}
