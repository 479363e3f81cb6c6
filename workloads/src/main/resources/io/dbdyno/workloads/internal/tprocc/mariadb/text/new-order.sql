SET @next_o_id = 0;
CALL NEWORD(?, ?, ?, ?, ?, @disc, @last, @credit, @dtax, @wtax, @next_o_id, '?');
SELECT @disc, @last, @credit, @dtax, @wtax, @next_o_id;
