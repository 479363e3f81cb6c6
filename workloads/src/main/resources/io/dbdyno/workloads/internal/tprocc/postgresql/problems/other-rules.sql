SELECT 'the lines of waiting orders were loaded without amounts, as in the data of tprocc and HammerDB' AS problem
FROM order_line
WHERE ol_w_id = 1 AND ol_d_id = 1 AND ol_o_id = 3000
HAVING SUM(ol_amount) = 0;
