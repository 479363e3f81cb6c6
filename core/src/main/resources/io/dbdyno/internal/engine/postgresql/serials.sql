SELECT attname::text, sequence
FROM pg_attribute, pg_get_serial_sequence(attrelid::regclass::text, attname) AS sequence
WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped AND sequence IS NOT NULL
