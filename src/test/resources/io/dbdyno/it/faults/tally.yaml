setup:
  - CREATE TABLE account (id INT PRIMARY KEY, total INT, note VARCHAR(200))
  - CREATE TABLE entry (account INT)
rows:
  account:
    count: 100
    columns: {id: sequence, total: {choice: [0]}, note: {text: [200, 200]}}
transactions:
  look:
    params: {who: {uniform: [1, account]}}
    sql: SELECT total FROM account WHERE id = :who
  book:
    params: {who: {uniform: [1, account]}}
    sql:
      - UPDATE account SET total = total + 1 WHERE id = :who
      - INSERT INTO entry VALUES (:who)
