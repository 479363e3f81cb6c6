SELECT LOWER(column_name)
FROM information_schema.columns
WHERE table_schema = DATABASE()
  AND table_name = ?
  AND extra NOT LIKE '%INVISIBLE%'
ORDER BY ordinal_position
