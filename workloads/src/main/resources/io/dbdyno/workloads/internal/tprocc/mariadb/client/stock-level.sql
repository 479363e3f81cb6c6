-- In the order in which SqlStockLevel takes them.
SELECT d_next_o_id FROM district WHERE d_w_id = ? AND d_id = ?;

SELECT COUNT(DISTINCT s_i_id)
  FROM order_line JOIN stock ON s_w_id = ? AND s_i_id = ol_i_id
 WHERE ol_w_id = ? AND ol_d_id = ? AND ol_o_id >= ? AND ol_o_id < ? AND s_quantity < ?;
