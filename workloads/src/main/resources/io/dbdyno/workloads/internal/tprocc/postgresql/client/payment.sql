-- In the order in which SqlPayment and its SqlCustomers take them.
UPDATE warehouse SET w_ytd = w_ytd + ? WHERE w_id = ?;

SELECT w_name, w_street_1, w_street_2, w_city, w_state, w_zip FROM warehouse WHERE w_id = ?;

UPDATE district SET d_ytd = d_ytd + ? WHERE d_w_id = ? AND d_id = ?;

SELECT d_name, d_street_1, d_street_2, d_city, d_state, d_zip FROM district WHERE d_w_id = ? AND d_id = ?;

SELECT COUNT(c_id) FROM customer WHERE c_w_id = ? AND c_d_id = ? AND c_last = ?;

SELECT c_id, c_credit, c_balance,
       c_first, c_middle, c_street_1, c_street_2, c_city, c_state, c_zip, c_phone, c_since, c_credit_lim, c_discount
  FROM customer
 WHERE c_w_id = ? AND c_d_id = ? AND c_last = ?
 ORDER BY c_first;

SELECT c_id, c_credit, c_balance, c_last,
       c_first, c_middle, c_street_1, c_street_2, c_city, c_state, c_zip, c_phone, c_since, c_credit_lim, c_discount
  FROM customer
 WHERE c_w_id = ? AND c_d_id = ? AND c_id = ?;

SELECT c_data FROM customer WHERE c_w_id = ? AND c_d_id = ? AND c_id = ?;

UPDATE customer SET c_balance = ?, c_data = ? WHERE c_w_id = ? AND c_d_id = ? AND c_id = ?;

UPDATE customer SET c_balance = ? WHERE c_w_id = ? AND c_d_id = ? AND c_id = ?;

INSERT INTO history (h_c_w_id, h_c_d_id, h_c_id, h_w_id, h_d_id, h_date, h_amount, h_data)
VALUES (?, ?, ?, ?, ?, ?::timestamp, ?, ?);
