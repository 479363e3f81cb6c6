CREATE TABLE customer (id INT PRIMARY KEY, region INT NOT NULL, KEY by_region (region));
CREATE TABLE purchase (id INT AUTO_INCREMENT PRIMARY KEY, customer INT NOT NULL, cents INT NOT NULL);
CREATE INDEX by_customer ON purchase (customer);

-- 50 regions of 10 customers, who have 10 purchases each.
INSERT INTO customer SELECT seq, seq % 50 FROM seq_0_to_499;
INSERT INTO purchase (customer, cents) SELECT seq % 500, 100 FROM seq_0_to_4999;

-- Without fresh statistics, the plans and so the rows read would be left to chance.
ANALYZE TABLE customer, purchase;
