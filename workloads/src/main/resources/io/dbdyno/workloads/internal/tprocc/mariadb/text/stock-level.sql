CALL SLEV(?, ?, ?, @stock_count);
SELECT @stock_count;
