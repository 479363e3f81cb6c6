SELECT h_w_id, h_d_id, COALESCE(SUM(h_amount), 0)
  FROM history
 GROUP BY h_w_id, h_d_id
 ORDER BY h_w_id, h_d_id;
