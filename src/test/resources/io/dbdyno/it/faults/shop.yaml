setup:
  - CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(20), spent DECIMAL(12,2), since DATE)
  - mariadb: CREATE TABLE sale (id INT AUTO_INCREMENT PRIMARY KEY, customer INT, total DECIMAL(8,2), day DATE)
    postgresql: CREATE TABLE sale (id SERIAL PRIMARY KEY, customer INT, total DECIMAL(8,2), day DATE)
rows:
  customer:
    count: 100
    columns: {id: sequence, name: {text: [8, 20]}, spent: {choice: [0]}, since: {uniform: [2025-01-01, 2025-12-31]}}
transactions:
  buy:
    params:
      who: {uniform: [1, customer]}
      price: {uniform: [1.00, 99.99]}
    sql:
      - sql: SELECT since FROM customer WHERE id = :who
        into: [since]
      - UPDATE customer SET spent = spent + :price WHERE id = :who
      - INSERT INTO sale (customer, total, day) VALUES (:who, :price, :since)
checks:
  every sale is paid: SELECT id FROM customer WHERE id = 1 AND (SELECT SUM(spent) FROM customer) <> (SELECT SUM(total) FROM sale)
  days are kept: SELECT sale.id FROM sale JOIN customer ON customer.id = sale.customer WHERE day <> since OR day > '2025-12-31'
