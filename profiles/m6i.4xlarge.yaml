description: The M5/M6i study on an EC2 m6i.4xlarge - 500 warehouses, 24 users
extends: m5.4xlarge
target:
  instance-type: m6i.4xlarge
published:
  nopm: 223313
  tpm: 674863
  measured-on: m6i.4xlarge (Xeon 8375C)
