-- Given d_next_o_id - 20 from the join, MySQL would read all the district's lines.
SELECT COUNT(DISTINCT s_i_id)
  FROM district
  JOIN order_line ON ol_w_id = d_w_id AND ol_d_id = d_id AND ol_o_id < d_next_o_id
  JOIN stock ON s_w_id = d_w_id AND s_i_id = ol_i_id
 WHERE d_w_id = ? AND d_id = ? AND s_quantity < ?
   AND ol_o_id >= (SELECT d_next_o_id - 20 FROM district WHERE d_w_id = ? AND d_id = ?);
