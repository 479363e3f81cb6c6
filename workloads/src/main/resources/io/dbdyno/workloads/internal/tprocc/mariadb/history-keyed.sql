SELECT column_name
FROM information_schema.columns
WHERE table_schema = DATABASE() AND CAST(table_name AS BINARY) = 'history' AND column_name = 'id' AND data_type = 'int';
