-- Loaders write a warehouse's rows in key order, so one that stopped early left out the last of them.
-- Scalar subqueries stay one lookup for each warehouse; the optimizer may turn NOT EXISTS into a scan.

SELECT 'stock' AS what, COUNT(*) AS warehouses, MIN(w_id) AS lowest
FROM warehouse
WHERE (SELECT 1 FROM stock WHERE s_w_id = w_id AND s_i_id = 100000) IS NULL;

SELECT 'customer' AS what, COUNT(*) AS warehouses, MIN(w_id) AS lowest
FROM warehouse
WHERE (SELECT 1 FROM customer WHERE c_w_id = w_id AND c_d_id = 10 AND c_id = 3000) IS NULL;

SELECT 'orders' AS what, COUNT(*) AS warehouses, MIN(w_id) AS lowest
FROM warehouse
WHERE (SELECT 1 FROM orders WHERE o_w_id = w_id AND o_d_id = 10 AND o_id = 3000) IS NULL;

SELECT 'order_line' AS what, COUNT(*) AS warehouses, MIN(w_id) AS lowest
FROM warehouse
WHERE (SELECT 1 FROM order_line WHERE ol_w_id = w_id AND ol_d_id = 10 AND ol_o_id = 3000 AND ol_number = 1) IS NULL;

-- history has no index, so only an empty table is quick to find.
SELECT 'history' AS what, COUNT(*) AS warehouses, MIN(w_id) AS lowest
FROM warehouse
WHERE (SELECT 1 FROM history LIMIT 1) IS NULL;
