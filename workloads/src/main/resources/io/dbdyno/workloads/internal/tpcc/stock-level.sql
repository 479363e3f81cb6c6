SELECT COUNT(DISTINCT s_i_id)
  FROM district
  JOIN order_line ON ol_w_id = d_w_id AND ol_d_id = d_id AND ol_o_id >= d_next_o_id - 20 AND ol_o_id < d_next_o_id
  JOIN stock ON s_w_id = d_w_id AND s_i_id = ol_i_id
 WHERE d_w_id = ? AND d_id = ? AND s_quantity < ?;
