workload:
  name: "oltp_read_write"
  tables: 2
  table-size: 500
  rand-type: "uniform"
  create-secondary: false
  prepare-rand-type: "special"
rampup: "0s"
duration: "30s"
target:
  kind: "jdbc"
  url: "jdbc:mariadb://127.0.0.1:3311/sbtest"
  user: "sbtest"
users:
- 1
- 4
trials: 3
