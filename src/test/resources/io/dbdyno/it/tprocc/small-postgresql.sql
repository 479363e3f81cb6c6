-- Few enough rows to work out each procedure's effects on paper. Every item costs 10.00.
INSERT INTO warehouse VALUES
    (1, 'North', 'w1', 'w2', 'wcity', 'WS', '111111111', 0.10, 1000),
    (2, 'South', 'x1', 'x2', 'xcity', 'XS', '211111111', 0.10, 1000);

INSERT INTO district
SELECT 1, 31, d, 100, 0.15, 'D' || d, 'd1', 'd2', 'dcity', 'DS', '311111111' FROM generate_series(1, 10) d;

-- By first name the five ABLEs are 5, 4, 3, 2, 1, and the two PRIs 8, 7. Customer 6 is the only BAR, and has bad credit.
INSERT INTO customer
SELECT '2020-01-01', c, w, 1, 0, d, 'first' || 9 - c, 'OE', CASE WHEN c < 6 THEN 'ABLE' WHEN c = 6 THEN 'BAR' ELSE 'PRI' END,
       'c1', 'c2', 'ccity', 'CS', '411111111', '0123456789012345',
       CASE c WHEN 6 THEN 'BC' ELSE 'GC' END, 50000, 0.25, -10, 10, repeat('x', 480)
  FROM generate_series(1, 8) c, generate_series(1, 10) d, generate_series(1, 2) w;

INSERT INTO item SELECT i, 1, 'name', 10, 'data' FROM generate_series(1, 100000) i;

-- At home, items 1 to 30 hold as many as their id. All others hold 15.
INSERT INTO stock
SELECT i, w, 0, 0, 0, CASE WHEN w = 1 AND i <= 30 THEN i ELSE 15 END, '', '', 'third' || w, '', '', '', '', '', '', '', 'data'
  FROM generate_series(1, 100000) i, generate_series(1, 2) w;
ALTER TABLE stock ADD PRIMARY KEY (s_i_id, s_w_id);

-- Order n is customer (n mod 5) + 1's, with two lines for item n that come to 3n. Orders 29 and 30 are undelivered,
-- except in district 4.
INSERT INTO orders
SELECT '2020-01-02', o, 1, o % 5 + 1, d, CASE WHEN o < 29 OR d = 4 THEN 4 END, 2, 1
  FROM generate_series(1, 30) o, generate_series(1, 10) d;

INSERT INTO order_line
SELECT CASE WHEN o_carrier_id IS NOT NULL THEN o_entry_d END, o_id, 1, o_id, 1, o_d_id, n, 5, o_id * n, 'info'
  FROM orders, generate_series(1, 2) n;

INSERT INTO new_order SELECT 1, o_id, o_d_id FROM orders WHERE o_carrier_id IS NULL;
ANALYZE;
