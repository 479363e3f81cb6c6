description: The smallest run on EC2, to try an account for under a dollar
workload:
  name: tprocc
  warehouses: 2
users: [2]
rampup: 10s
duration: 30s
trials: 2
max-cost: 0.9
# Four vCPUs in all, within a new account's quota of five.
target:
  kind: ec2
  instance-type: m6i.large
  client-type: m6i.large
  volume-size: 20
server:
  innodb_buffer_pool_size: 1G
