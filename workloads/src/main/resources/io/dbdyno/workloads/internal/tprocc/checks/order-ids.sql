SELECT (SELECT MAX(o_id) FROM orders WHERE o_w_id = ? AND o_d_id = ?), COUNT(*), MIN(no_o_id), MAX(no_o_id)
  FROM new_order
 WHERE no_w_id = ? AND no_d_id = ?;
