SELECT index_name, LOWER(column_name)
FROM information_schema.statistics
WHERE table_schema = DATABASE()
  AND table_name = ?
ORDER BY index_name, seq_in_index
