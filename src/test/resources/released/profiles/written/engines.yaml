extends: quick
workload: {name: tpcc, warehouses: 2}
vary:
  target.engine: [mariadb, postgresql]
server:
  mariadb: {innodb_buffer_pool_size: 1G}
  postgresql: {shared_buffers: 1GB}
precision: 5%
max-trials: 10
margin: 3%
published: {nopm: 12000, source: A vendor's note, measured-on: two cores}
