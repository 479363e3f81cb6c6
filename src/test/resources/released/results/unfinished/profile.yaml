description: "Two pool sizes, with gates"
trials: 2
max-trials: 30
metric: "throughput"
margin: "2%"
gates:
  fail-on-inconclusive: false
workload:
  name: "oltp_read_write"
  tables: 1
  table-size: 100
  auto-inc: true
  secondary: false
  create-secondary: true
  mysql-storage-engine: "innodb"
  point-selects: 10
  range-selects: true
  range-size: 100
  simple-ranges: 1
  sum-ranges: 1
  order-ranges: 1
  distinct-ranges: 1
  index-updates: 1
  non-index-updates: 1
  delete-inserts: 1
  skip-trx: false
  db-ps-mode: "auto"
  rand-type: "special"
  rand-spec-iter: 12
  rand-spec-pct: 1
  rand-spec-res: 75
  rand-pareto-h: 0.2
  rand-zipfian-exp: 0.8
target:
  kind: "embedded"
  server-version: "11.4.5"
users:
- 1
rampup: "100ms"
duration: "500ms"
seed: 1
sampling: true
