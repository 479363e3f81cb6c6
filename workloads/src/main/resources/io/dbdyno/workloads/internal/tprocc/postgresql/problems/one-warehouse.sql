-- Stock's key begins with the item.
SELECT 'stock of warehouse ${warehouse}' AS what, COUNT(*) AS found, 100000 AS expected
FROM generate_series(1, 100000) AS id
WHERE (SELECT 1 FROM stock WHERE s_i_id = id AND s_w_id = ${warehouse}) IS NOT NULL;

SELECT 'customer of warehouse ${warehouse}' AS what, COUNT(*) AS found, 30000 AS expected
FROM customer
WHERE c_w_id = ${warehouse};
