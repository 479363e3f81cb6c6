description: The M5/M6i study on an EC2 m5.4xlarge - 500 warehouses, 24 users
extends: m5.2xlarge
workload:
  warehouses: 500
users: [24]
target:
  instance-type: m5.4xlarge
  volume-size: 128
  volume-iops: 6000
server:
  innodb_buffer_pool_size: 48000M
  innodb_log_files_in_group: 16
  innodb_io_capacity: 2000
  innodb_io_capacity_max: 4000
  innodb_monitor_enable: all
published:
  nopm: 172607
  tpm: 523085
  measured-on: m5.4xlarge (Xeon 8259CL)
