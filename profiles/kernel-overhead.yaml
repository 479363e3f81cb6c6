description: What a kernel change costs a database, after Percona's Meltdown test of 2018. Run it before and after, then compare
workload:
  tables: 100
  table-size: 4000000
  rand-type: pareto
users: [1, 8, 64, 128]
rampup: 1m
duration: 3m
slice: off   # whole trials, as published
trials: 3
server:
  innodb_flush_log_at_trx_commit: 1
  innodb_doublewrite: 1
  innodb_flush_method: O_DIRECT
  innodb_log_file_size: 8G
  max_prepared_stmt_count: 200000
vary:
  target.transport: [tcp, socket]
variants:
  - {name: read-only in memory, group: read-only in memory, workload: oltp_read_only, server: {innodb_buffer_pool_size: 150G}}
  - {name: read-only I/O-bound, group: read-only I/O-bound, workload: oltp_read_only, server: {innodb_buffer_pool_size: 10%}}
  - {name: read-write in memory, group: read-write in memory, workload: oltp_read_write, server: {innodb_buffer_pool_size: 150G}}
  - {name: read-write I/O-bound, group: read-write I/O-bound, workload: oltp_read_write, server: {innodb_buffer_pool_size: 10%}}
