-- Few enough rows to work out each procedure's effects on paper. Every item costs 10.00.
INSERT INTO warehouse VALUES
    (1, 1000, 0.10, 'North', 'w1', 'w2', 'wcity', 'WS', '111111111'),
    (2, 1000, 0.10, 'South', 'x1', 'x2', 'xcity', 'XS', '211111111');

INSERT INTO district
SELECT seq, 1, 100, 0.15, 31, CONCAT('D', seq), 'd1', 'd2', 'dcity', 'DS', '311111111' FROM seq_1_to_10;

-- By first name the five ABLEs are 5, 4, 3, 2, 1. Customer 6 is the only BAR, and has bad credit.
INSERT INTO customer
SELECT c.seq, d.seq, w.seq, CONCAT('first', 9 - c.seq), 'OE', IF(c.seq = 6, 'BAR', 'ABLE'),
       'c1', 'c2', 'ccity', 'CS', '411111111', '0123456789012345', '2020-01-01 00:00:00',
       IF(c.seq = 6, 'BC', 'GC'), 50000, 0.25, -10, 10, 1, 0, REPEAT('x', 480)
  FROM seq_1_to_6 c, seq_1_to_10 d, seq_1_to_2 w;

INSERT INTO item SELECT seq, 1, 'name', 10, 'data' FROM seq_1_to_100000;

-- Items 1 to 30 hold as many as their id; all others hold 8.
INSERT INTO stock (s_i_id, s_w_id, s_quantity, s_dist_03, s_ytd, s_order_cnt, s_remote_cnt, s_data)
SELECT seq, 1, IF(seq <= 30, seq, 8), 'third', 0, 0, 0, 'data' FROM seq_1_to_100000;

-- Order n is customer (n mod 5) + 1's, with two lines for item n that come to 3n. Orders 29 and 30 are undelivered.
INSERT INTO orders
SELECT o.seq, 1, d.seq, o.seq MOD 5 + 1, IF(o.seq < 29, 4, NULL), 2, 1, '2020-01-02 00:00:00'
  FROM seq_1_to_30 o, seq_1_to_10 d;

INSERT INTO order_line
SELECT 1, o_d_id, o_id, seq, o_id, IF(o_id < 29, o_entry_d, NULL), o_id * seq, 1, 5, 'info' FROM orders, seq_1_to_2;

INSERT INTO new_order SELECT 1, o_d_id, o_id FROM orders WHERE o_carrier_id IS NULL;
