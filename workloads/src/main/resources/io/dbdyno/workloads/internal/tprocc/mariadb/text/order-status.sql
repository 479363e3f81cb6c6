SET @c_id = ?, @c_last = '?';
CALL OSTAT(?, ?, @c_id, ?, @c_last, @c_first, @c_middle, @c_balance, @o_id, @entry_d, @carrier_id);
SELECT @c_id, @c_last, @c_first, @c_middle, @c_balance, @o_id, @entry_d, @carrier_id;
