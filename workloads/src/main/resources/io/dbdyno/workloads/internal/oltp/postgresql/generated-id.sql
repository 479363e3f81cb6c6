SELECT MAX(last_value) FROM pg_sequences
WHERE format('%I.%I', schemaname, sequencename) = pg_get_serial_sequence('${table}', 'id');
