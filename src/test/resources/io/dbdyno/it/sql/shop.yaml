setup:
  - CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(20), spent DECIMAL(12,2))
  - CREATE TABLE orders (id BIGINT AUTO_INCREMENT PRIMARY KEY, customer INT, total DECIMAL(8,2), state VARCHAR(8))
rows:
  customer:
    count: 1000
    columns: {id: sequence, name: {text: [8, 20]}, spent: {choice: [0]}}
  orders:
    count: 20000
    columns:
      customer: {uniform: [1, customer]}
      total: {pareto: [1.00, 500.00]}
      state: {choice: {paid: 9, open: 1}}
optional-setups:
  indexed: CREATE INDEX by_customer ON orders (customer)
transactions:
  history:
    weight: 9
    params:
      who: {zipf: [1, customer]}
    sql: SELECT id, total FROM orders WHERE customer = :who
  buy:
    params:
      who: {uniform: [1, customer]}
      price: {uniform: [1.00, 99.99]}
    sql:
      - sql: SELECT spent FROM customer WHERE id = :who FOR UPDATE
        into: [spent]
      - sql: INSERT INTO orders (customer, total, state) VALUES (:who, :price, 'new')
        key-into: order
      - UPDATE customer SET spent = :spent + :price WHERE id = :who
      - UPDATE orders SET state = 'charged' WHERE id = :order
checks:
  no order is half done: SELECT id FROM orders WHERE state = 'new'
