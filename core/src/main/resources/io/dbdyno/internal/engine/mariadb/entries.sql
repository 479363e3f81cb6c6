SELECT IF(table_type IN ('BASE TABLE', 'SYSTEM VERSIONED'), 'TABLE', 'VIEW'),
       IF(@@lower_case_table_names = 0, table_name, LOWER(table_name)),
       table_comment,
       COALESCE(data_length + index_length, 0)
FROM information_schema.tables
WHERE table_schema = DATABASE()
UNION ALL
-- This view matches a database's name in any letter case, and the server may not.
SELECT 'PROCEDURE', LOWER(routine_name), routine_comment, 0
FROM information_schema.routines
WHERE routine_type = 'PROCEDURE'
  AND routine_schema = DATABASE()
  AND (@@lower_case_table_names > 0 OR HEX(routine_schema) = HEX(DATABASE()))
