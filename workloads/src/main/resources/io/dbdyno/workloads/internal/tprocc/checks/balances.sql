-- The customers of a range of warehouses who fail condition 10 or 12, with the gap under each.
SELECT w, d, c, SUM(balance + paid - delivered), SUM(balance + ytd - delivered)
  FROM (SELECT c_w_id AS w, c_d_id AS d, c_id AS c, COALESCE(c_balance, 0) AS balance,
               COALESCE(c_ytd_payment, 0) AS ytd, 0 AS paid, 0 AS delivered
          FROM customer
         WHERE c_w_id BETWEEN ? AND ?
        UNION ALL
        SELECT h_c_w_id, h_c_d_id, h_c_id, 0, 0, COALESCE(h_amount, 0), 0
          FROM history
         WHERE h_c_w_id BETWEEN ? AND ?
        UNION ALL
        SELECT o_w_id, o_d_id, o_c_id, 0, 0, 0, amount
          FROM (SELECT ol_w_id, ol_d_id, ol_o_id, SUM(ol_amount) AS amount
                  FROM order_line
                 WHERE ol_w_id BETWEEN ? AND ? AND ol_delivery_d IS NOT NULL AND ol_amount <> 0
                 GROUP BY ol_w_id, ol_d_id, ol_o_id) AS totals
          JOIN orders ON o_w_id = ol_w_id AND o_d_id = ol_d_id AND o_id = ol_o_id) AS entries
 GROUP BY w, d, c
HAVING SUM(balance + paid - delivered) <> 0 OR SUM(balance + ytd - delivered) <> 0
 ORDER BY w, d, c;
