SELECT o_id, o_ol_cnt, o_carrier_id IS NOT NULL, no_o_id IS NOT NULL
  FROM orders LEFT JOIN new_order ON no_w_id = o_w_id AND no_d_id = o_d_id AND no_o_id = o_id
 WHERE o_w_id = ? AND o_d_id = ? AND o_id BETWEEN ? AND ?
 ORDER BY o_id;
