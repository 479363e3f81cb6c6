description: The four steps of Dimitri Kravtchuk's scalability ladder, from data that fits in memory to four times the buffer pool
workload:
  tables: 8
  table-size: 50000000
  rand-type: uniform
users: [8, 16, 32, 64, 128, 256, 512]
rampup: 2m
duration: 3m
slice: off   # whole trials, as published
trials: 3
server:
  innodb_buffer_pool_size: 125%
  innodb_flush_method: O_DIRECT
  max_prepared_stmt_count: 200000
variants:
  - name: read-only step 1
    group: read-only
    workload: {name: oltp_read_only, table-size: 10000000}
  - name: read-only step 2
    group: read-only
    workload: oltp_read_only
  - name: read-only step 3
    group: read-only
    workload: oltp_read_only
    server: {innodb_buffer_pool_size: 50%}
  - name: read-only step 4
    group: read-only
    workload: oltp_read_only
    server: {innodb_buffer_pool_size: 25%}
  - name: read-write step 1
    group: read-write
    workload: {name: oltp_read_write, table-size: 10000000}
    server: {innodb_log_file_size: 32G}
  - name: read-write step 2
    group: read-write
    workload: oltp_read_write
    server: {innodb_log_file_size: 32G}
  - name: read-write step 3
    group: read-write
    workload: oltp_read_write
    server: {innodb_log_file_size: 32G, innodb_buffer_pool_size: 50%}
  - name: read-write step 4
    group: read-write
    workload: oltp_read_write
    server: {innodb_log_file_size: 32G, innodb_buffer_pool_size: 25%}
