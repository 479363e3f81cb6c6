# Work per transaction in each trial. Renew it with -Ddbdyno.baseline.renew=true.
format: 1
variants:
  "users=1":
    statementsPerTransaction: [1.01429, 1.0143]
    rowsReadPerTransaction: [1.01429, 1.0143]
    rowsWrittenPerTransaction: [0, 0]
  "users=2":
    statementsPerTransaction: [1.01495, 1.03033]
    rowsReadPerTransaction: [1.01495, 1.03033]
    rowsWrittenPerTransaction: [0, 0]
  "users=3":
    statementsPerTransaction: [1.01931, 1.03143]
    rowsReadPerTransaction: [1.01931, 1.03143]
    rowsWrittenPerTransaction: [0, 0]
  "users=4":
    statementsPerTransaction: [1.01306, 1.01652]
    rowsReadPerTransaction: [1.01306, 1.01652]
    rowsWrittenPerTransaction: [0, 0]
