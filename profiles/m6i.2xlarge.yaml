description: The M5/M6i study on an EC2 m6i.2xlarge - 250 warehouses, 12 users
extends: m5.2xlarge
target:
  instance-type: m6i.2xlarge
published:
  nopm: 118862
  tpm: 360268
  measured-on: m6i.2xlarge (Xeon 8375C)
