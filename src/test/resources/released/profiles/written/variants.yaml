extends: base.yaml
name: shop
users: [2, 4]
Rampup: 1m30s
duration: 1h
idle: 5s
warmup: true
seed: 7
loaders: 2
isolation: read-committed
rate: 200
server: {innodb_buffer_pool_size: 256M, skip_name_resolve: true}
variants:
  - {name: small, workload: {table-size: 1000}}
  - {name: uniform, workload.rand-type: uniform, server: {innodb-flush-log-at-trx-commit: 2}}
