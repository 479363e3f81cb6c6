description: The M5/M6i study on an EC2 m6i.16xlarge - 2,000 warehouses, 96 users
extends: m5.16xlarge
target:
  instance-type: m6i.16xlarge
published:
  nopm: 628675
  tpm: 1903609
  measured-on: m6i.16xlarge (Xeon 8375C)
