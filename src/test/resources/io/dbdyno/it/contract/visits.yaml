# For one user. Each check finds a row if a promise of a managed target is broken.
setup:
  - CREATE TABLE loaded (id INT PRIMARY KEY)
  - CREATE TABLE fleeting (id INT PRIMARY KEY) ENGINE=MEMORY
  - CREATE TABLE visit (id INT AUTO_INCREMENT PRIMARY KEY, session BIGINT, timeout INT)
rows:
  loaded:
    count: 25
    columns: {id: sequence}
  fleeting:
    count: 10
    columns: {id: sequence}
transactions:
  visit:
    sql: INSERT INTO visit (session, timeout) VALUES (CONNECTION_ID(), @@GLOBAL.innodb_lock_wait_timeout)
checks:
  the loaded rows are there: SELECT COUNT(*) FROM loaded HAVING COUNT(*) <> 25
  the rows in memory are there: SELECT COUNT(*) FROM fleeting HAVING COUNT(*) <> 10
  one session made all the visits: SELECT COUNT(DISTINCT session) AS n FROM visit HAVING n <> 1
  the server has counted these visits and no others: >-
    SELECT variable_value FROM information_schema.global_status
    WHERE variable_name = 'COM_INSERT' AND ABS(variable_value - (SELECT COUNT(*) FROM visit)) > 1
  the visits saw this variant's option: >-
    SELECT timeout FROM visit WHERE timeout <> @@GLOBAL.innodb_lock_wait_timeout OR timeout NOT IN (7, 9)
  the database is utf8mb4: SELECT @@character_set_database FROM DUAL WHERE @@character_set_database <> 'utf8mb4'
