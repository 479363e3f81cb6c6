UPDATE warehouse SET w_ytd = w_ytd + ? WHERE w_id = ?;

UPDATE district SET d_ytd = d_ytd + ? WHERE d_w_id = ? AND d_id = ?;

SELECT c_id, c_first, c_middle, c_last, c_street_1, c_street_2, c_city, c_state, c_zip, c_phone, c_since,
       c_credit, c_credit_lim, c_discount, c_balance, CASE c_credit WHEN 'BC' THEN c_data ELSE '' END
  FROM customer
 WHERE c_w_id = ? AND c_d_id = ? AND c_id = ?
   FOR UPDATE;

-- All the namesakes are locked: finding the one by a plain read would open the snapshot before it is locked.
SELECT c_id, c_first, c_middle, c_last, c_street_1, c_street_2, c_city, c_state, c_zip, c_phone, c_since,
       c_credit, c_credit_lim, c_discount, c_balance, CASE c_credit WHEN 'BC' THEN c_data ELSE '' END
  FROM customer
 WHERE c_w_id = ? AND c_d_id = ? AND c_last = ?
 ORDER BY c_first
   FOR UPDATE;

SELECT LOCALTIMESTAMP(0), w_name, w_street_1, w_street_2, w_city, w_state, w_zip,
       d_name, d_street_1, d_street_2, d_city, d_state, d_zip
  FROM warehouse JOIN district ON d_w_id = w_id
 WHERE w_id = ? AND d_id = ?;

UPDATE customer
   SET c_balance = c_balance - ?, c_ytd_payment = c_ytd_payment + ?, c_payment_cnt = c_payment_cnt + 1,
       c_data = CASE c_credit WHEN 'BC' THEN ? ELSE c_data END
 WHERE c_w_id = ? AND c_d_id = ? AND c_id = ?;

INSERT INTO history (h_c_id, h_c_d_id, h_c_w_id, h_d_id, h_w_id, h_date, h_amount, h_data)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);
