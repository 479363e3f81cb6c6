SELECT d_id, COALESCE(d_ytd, 0), d_next_o_id
  FROM district
 WHERE d_w_id = ?
 ORDER BY d_id;
