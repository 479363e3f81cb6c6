SELECT CONCAT('history has reached id ', MAX(id), ', which is close to the most that its key holds') AS problem
FROM history
HAVING MAX(id) > 2000000000;
