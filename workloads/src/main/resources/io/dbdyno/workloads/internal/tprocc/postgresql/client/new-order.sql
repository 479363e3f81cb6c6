-- In the order in which SqlNewOrder takes them.
SELECT c_discount, w_tax, c_last, c_credit
  FROM customer JOIN warehouse ON w_id = c_w_id
 WHERE c_w_id = ? AND c_d_id = ? AND c_id = ?;

SELECT d_next_o_id, d_tax FROM district WHERE d_w_id = ? AND d_id = ? FOR UPDATE;

UPDATE district SET d_next_o_id = d_next_o_id + 1 WHERE d_w_id = ? AND d_id = ?;

SELECT i_price, i_name, i_data FROM item WHERE i_id = ?;

SELECT s_quantity,
       s_dist_01, s_dist_02, s_dist_03, s_dist_04, s_dist_05,
       s_dist_06, s_dist_07, s_dist_08, s_dist_09, s_dist_10, s_data
  FROM stock
 WHERE s_w_id = ? AND s_i_id = ?;

UPDATE stock SET s_quantity = ? WHERE s_w_id = ? AND s_i_id = ?;

INSERT INTO order_line
    (ol_w_id, ol_d_id, ol_o_id, ol_number, ol_i_id, ol_supply_w_id, ol_quantity, ol_amount, ol_dist_info)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?);

INSERT INTO orders (o_w_id, o_d_id, o_id, o_c_id, o_entry_d, o_ol_cnt, o_all_local)
VALUES (?, ?, ?, ?, ?::timestamp, ?, ?);

INSERT INTO new_order (no_w_id, no_d_id, no_o_id) VALUES (?, ?, ?);
