SELECT CONCAT('d_next_o_id has reached ', MAX(d_next_o_id), ', which is close to the most that an order''s id holds') AS problem
FROM district
HAVING MAX(d_next_o_id) > 2000000000;

-- Every New-Order there would meet a duplicate key.
SELECT CONCAT('d_next_o_id of warehouse ', d_w_id, ', district ', d_id, ' is ', d_next_o_id, ', but that order exists') AS problem
FROM district
WHERE (SELECT 1 FROM orders WHERE o_w_id = d_w_id AND o_d_id = d_id AND o_id = d_next_o_id) IS NOT NULL
ORDER BY d_w_id, d_id
LIMIT 1;
