description: The whole M5/M6i study on EC2 - three sizes of M6i, each against the M5 of its size
# Each size has a user count of its own, and a variant is compared with the first that has its count.
variants: [m5.2xlarge, m6i.2xlarge, m5.4xlarge, m6i.4xlarge, m5.16xlarge, m6i.16xlarge]
