setup:
  - CREATE TABLE purchase (id INT PRIMARY KEY, customer INT NOT NULL, cents INT NOT NULL)
rows:
  purchase:
    count: 5000
    columns: {id: sequence, customer: {uniform: [1, 500]}, cents: {uniform: [100, 9999]}}
optional-setups:
  indexed: CREATE INDEX by_customer ON purchase (customer)
transactions:
  history:
    params:
      who: {uniform: [1, 500]}
    sql: SELECT id, cents FROM purchase WHERE customer = :who
