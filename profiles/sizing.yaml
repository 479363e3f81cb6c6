description: How many users this server can use - a sweep over all warehouses, with its peak and scalability fit
workload:
  name: tprocc
  warehouses: 32
  warehouse-choice: all
users: [1, 2, 4, 8, 16, 32]
rampup: 30s
duration: 1m
server:
  innodb_buffer_pool_size: 4G
  innodb_log_file_size: 2G
