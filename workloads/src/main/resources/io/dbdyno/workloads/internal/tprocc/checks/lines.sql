SELECT ol_o_id, COUNT(*), COUNT(ol_delivery_d)
  FROM order_line
 WHERE ol_w_id = ? AND ol_d_id = ? AND ol_o_id BETWEEN ? AND ?
 GROUP BY ol_o_id;
