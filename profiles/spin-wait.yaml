description: Whether MySQL's innodb_spin_wait_pause_multiplier matters, and at which user counts, after the HammerDB blog of 2019
workload:
  name: tprocc
  warehouses: 400
  partition: true
users: [1, 2, 4, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88]
rampup: 1m
duration: 2m
slice: off   # whole trials, as published
trials: 3
target:
  engine: mysql
vary:
  server.innodb_spin_wait_pause_multiplier: [50, 25, 5]
server:
  innodb_buffer_pool_size: 64000M
  innodb_log_file_size: 1024M
  innodb_log_files_in_group: 32
  innodb_io_capacity: 4000
  innodb_io_capacity_max: 20000
  max_connections: 4000
  table_open_cache: 8000
  table_open_cache_instances: 16
  back_log: 1500
  performance_schema: "OFF"
  max_prepared_stmt_count: 128000
  skip_log_bin: "ON"
  character_set_server: latin1
  collation_server: latin1_swedish_ci
  transaction_isolation: REPEATABLE-READ
  join_buffer_size: 32K
  sort_buffer_size: 32K
  innodb_file_per_table: "ON"
  innodb_open_files: 4000
  innodb_buffer_pool_instances: 16
  innodb_log_buffer_size: 64M
  innodb_doublewrite: 0
  innodb_flush_log_at_trx_commit: 0
  innodb_flush_method: O_DIRECT_NO_FSYNC
  innodb_checksum_algorithm: none
  innodb_max_dirty_pages_pct: 90
  innodb_max_dirty_pages_pct_lwm: 10
  innodb_lru_scan_depth: 9000
  innodb_page_cleaners: 4
  innodb_adaptive_flushing: 1
  innodb_flush_neighbors: 0
  innodb_use_native_aio: 1
  innodb_read_io_threads: 16
  innodb_write_io_threads: 16
  innodb_thread_concurrency: 0
  innodb_stats_persistent: 1
  innodb_spin_wait_delay: 6
  innodb_max_purge_lag: 0
  innodb_max_purge_lag_delay: 300000
  innodb_purge_threads: 4
  innodb_change_buffering: none
  innodb_undo_log_truncate: "off"
  innodb_adaptive_hash_index: 0
  innodb_read_only: 0
