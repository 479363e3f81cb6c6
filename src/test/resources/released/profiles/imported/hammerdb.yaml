description: "Imported from HammerDB"
workload:
  name: "tprocc"
  warehouses: 12
  warehouse-choice: "all"
  calls: "text"
  partition: false
  storage-engine: "innodb"
rampup: "1m"
duration: "4m"
loaders: 3
target:
  kind: "jdbc"
  url: "jdbc:mariadb://127.0.0.1:3311/shop_a"
  user: "bench"
users:
- 6
trials: 1
