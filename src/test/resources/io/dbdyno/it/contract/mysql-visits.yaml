# For one user. Each check finds a row if a promise of a managed MySQL is broken.
setup:
  - CREATE TABLE loaded (id INT PRIMARY KEY)
  - CREATE TABLE visit (id INT AUTO_INCREMENT PRIMARY KEY, multiplier INT)
rows:
  loaded:
    count: 25
    columns: {id: sequence}
transactions:
  visit:
    sql: INSERT INTO visit (multiplier) VALUES (@@GLOBAL.innodb_spin_wait_pause_multiplier)
checks:
  the loaded rows are there: SELECT COUNT(*) FROM loaded HAVING COUNT(*) <> 25
  no visit is from the other variant: SELECT id FROM visit WHERE multiplier <> @@GLOBAL.innodb_spin_wait_pause_multiplier
  nobody else can log in over the network: >-
    SELECT user FROM mysql.user WHERE account_locked = 'N' AND user <> 'dbdyno' AND host <> 'localhost'
  the database is utf8mb4: SELECT @@character_set_database FROM DUAL WHERE @@character_set_database <> 'utf8mb4'
