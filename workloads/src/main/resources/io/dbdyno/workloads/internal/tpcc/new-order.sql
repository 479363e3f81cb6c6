-- Only at SERIALIZABLE, where a plain read locks. Taken after the district's, this lock would deadlock with Payment.
SELECT w_id FROM warehouse WHERE w_id = ?;

UPDATE district SET d_next_o_id = d_next_o_id + 1 WHERE d_w_id = ? AND d_id = ?;

-- Rows are locked in key order, so two orders cannot deadlock. Without the + 0, PostgreSQL would expect text.
SELECT s_w_id, s_i_id, s_quantity,
       CASE ? + 0
              WHEN 1 THEN s_dist_01 WHEN 2 THEN s_dist_02 WHEN 3 THEN s_dist_03 WHEN 4 THEN s_dist_04
              WHEN 5 THEN s_dist_05 WHEN 6 THEN s_dist_06 WHEN 7 THEN s_dist_07 WHEN 8 THEN s_dist_08
              WHEN 9 THEN s_dist_09 WHEN 10 THEN s_dist_10 END,
       s_data
  FROM stock
 WHERE ${stock_keys}
 ORDER BY s_w_id, s_i_id
   FOR UPDATE;

-- No transaction changes these columns, or the items, except d_next_o_id, which is locked.
SELECT d_next_o_id - 1, LOCALTIMESTAMP(0), w_tax, d_tax, c_discount, c_last, c_credit
  FROM warehouse
  JOIN district ON d_w_id = w_id
  JOIN customer ON c_w_id = d_w_id AND c_d_id = d_id
 WHERE w_id = ? AND d_id = ? AND c_id = ?;

SELECT i_id, i_price, i_name, i_data FROM item WHERE i_id IN (${item_ids});

UPDATE stock
   SET s_quantity = ?, s_ytd = s_ytd + ?, s_order_cnt = s_order_cnt + 1, s_remote_cnt = s_remote_cnt + ?
 WHERE s_w_id = ? AND s_i_id = ?;

INSERT INTO orders (o_w_id, o_d_id, o_id, o_c_id, o_ol_cnt, o_all_local, o_entry_d) VALUES (?, ?, ?, ?, ?, ?, ?);

INSERT INTO order_line (ol_w_id, ol_d_id, ol_o_id, ol_number, ol_i_id, ol_supply_w_id, ol_quantity, ol_amount, ol_dist_info)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?);

-- Last, so that a Delivery which waits for this row waits for an order that needs no more locks.
INSERT INTO new_order (no_w_id, no_d_id, no_o_id) VALUES (?, ?, ?);
