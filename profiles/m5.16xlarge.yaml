description: The M5/M6i study on an EC2 m5.16xlarge - 2,000 warehouses, 96 users
extends: m5.2xlarge
workload:
  warehouses: 2000
users: [96]
target:
  instance-type: m5.16xlarge
  volume-size: 512
  volume-iops: 20000
server:
  innodb_buffer_pool_size: 192000M
  innodb_log_files_in_group: 64
  innodb_io_capacity: 8000
  innodb_io_capacity_max: 16000
  innodb_monitor_enable: all
published:
  nopm: 519054
  tpm: 1572375
  measured-on: m5.16xlarge (Xeon 8259CL)
