SELECT (SELECT SUM(o_ol_cnt) FROM orders WHERE o_w_id = ? AND o_d_id = ? AND o_id >= ?),
       (SELECT COUNT(*) FROM order_line WHERE ol_w_id = ? AND ol_d_id = ? AND ol_o_id >= ?);
