SELECT 'district' AS what, COUNT(*) AS found, 10 * ${warehouses} AS expected FROM district;

SELECT 'item' AS what, COUNT(*) AS found, 100000 AS expected FROM item;

-- Counting every warehouse would read most of the data, so the last stands for all.
SELECT 'stock of warehouse ${warehouses}' AS what, COUNT(*) AS found, 100000 AS expected
FROM stock
WHERE s_w_id = ${warehouses};

SELECT 'customer of warehouse ${warehouses}' AS what, COUNT(*) AS found, 30000 AS expected
FROM customer
WHERE c_w_id = ${warehouses};
