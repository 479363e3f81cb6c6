SELECT 'stock of warehouse ${warehouse}' AS what, COUNT(*) AS found, 100000 AS expected
FROM stock
WHERE s_w_id = ${warehouse};

SELECT 'customer of warehouse ${warehouse}' AS what, COUNT(*) AS found, 30000 AS expected
FROM customer
WHERE c_w_id = ${warehouse};
