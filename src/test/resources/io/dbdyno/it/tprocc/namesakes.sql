-- Every customer of one warehouse, and little else. A last name has from 1 to 5 bearers in a district.
INSERT INTO warehouse (w_id, w_ytd, w_name) VALUES (1, 0, 'North');
INSERT INTO district (d_w_id, d_id, d_ytd, d_name) SELECT 1, seq, 0, CONCAT('D', seq) FROM seq_1_to_10;

INSERT INTO customer (c_w_id, c_d_id, c_id, c_first, c_last, c_credit, c_balance, c_data)
SELECT 1, d.seq, c.seq, LEFT(MD5(c.seq), 16),
       CONCAT(ELT(1 + n DIV 100, 'BAR', 'OUGHT', 'ABLE', 'PRI', 'PRES', 'ESE', 'ANTI', 'CALLY', 'ATION', 'EING'),
              ELT(1 + n DIV 10 MOD 10, 'BAR', 'OUGHT', 'ABLE', 'PRI', 'PRES', 'ESE', 'ANTI', 'CALLY', 'ATION', 'EING'),
              ELT(1 + n MOD 10, 'BAR', 'OUGHT', 'ABLE', 'PRI', 'PRES', 'ESE', 'ANTI', 'CALLY', 'ATION', 'EING')),
       IF(c.seq MOD 2, 'BC', 'GC'), 0, IF(c.seq MOD 4 = 1, REPEAT('x', 480), 'short')
  FROM seq_1_to_10 d,
       (SELECT seq, IF(seq <= 1000, seq - 1, seq MOD 600) AS n FROM seq_1_to_3000) c
 ORDER BY 2, 3;

-- District 1 runs empty first, district 4 has only a delivered order, and district 7 has no order at all.
INSERT INTO orders (o_w_id, o_d_id, o_id, o_c_id)
SELECT 1, d.seq, o.seq, o.seq FROM seq_1_to_10 d, seq_1_to_3 o WHERE d.seq <> 7 AND (d.seq NOT IN (1, 4) OR o.seq = 1);
INSERT INTO new_order SELECT 1, o_d_id, o_id FROM orders WHERE o_d_id <> 4;
INSERT INTO order_line (ol_w_id, ol_d_id, ol_o_id, ol_number, ol_amount)
SELECT 1, o_d_id, o_id, seq, o_id * seq FROM orders, seq_1_to_2;
