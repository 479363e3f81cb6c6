SELECT column_name
FROM information_schema.columns
WHERE table_schema = ? AND table_name = ? AND COALESCE(generation_expression, '') = ''
ORDER BY ordinal_position
