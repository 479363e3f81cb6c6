SELECT IF(table_schema = DATABASE(), table_name, CONCAT(table_schema, '.', table_name)), view_definition,
       table_schema = DATABASE()
FROM information_schema.views
WHERE table_schema NOT IN ('mysql', 'sys')
