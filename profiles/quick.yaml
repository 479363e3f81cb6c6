description: A first look, in about two minutes, on the embedded MariaDB
workload:
  name: tprocc
  warehouses: 4
