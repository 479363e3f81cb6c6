description: "A first look, in about two minutes, on the embedded MariaDB"
max-trials: 30
metric: "throughput"
margin: "2%"
gates:
  fail-on-inconclusive: false
trials: 3
workload:
  name: "tprocc"
  warehouses: 4
  partition: false
  history-key: false
  storage-engine: "innodb"
  warehouse-choice: "distinct"
target:
  kind: "embedded"
users:
- 2
rampup: "10s"
duration: "20s"
seed: 1
sampling: true
