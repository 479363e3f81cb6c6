SELECT 'district' AS what, COUNT(*) AS found, 10 * ${warehouses} AS expected FROM district;

SELECT 'item' AS what, COUNT(*) AS found, 100000 AS expected FROM item;
