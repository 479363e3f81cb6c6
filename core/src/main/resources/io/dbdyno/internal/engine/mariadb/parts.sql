SELECT 'INDEX', index_name, IF(@@lower_case_table_names = 0, table_name, LOWER(table_name)),
       IF(index_name = 'PRIMARY', '', GROUP_CONCAT(COALESCE(LOWER(column_name), '?') ORDER BY seq_in_index)), 0
FROM information_schema.statistics
WHERE table_schema = DATABASE()
GROUP BY table_name, HEX(table_name), index_name
UNION ALL
SELECT 'TRIGGER', trigger_name, IF(@@lower_case_table_names = 0, event_object_table, LOWER(event_object_table)),
       COALESCE(NULLIF(action_statement, ''), 'EXECUTE'), 0
FROM information_schema.triggers
WHERE event_object_schema = DATABASE()
UNION ALL
SELECT DISTINCT 'PARTITIONING', partition_method, IF(@@lower_case_table_names = 0, table_name, LOWER(table_name)), '', 0
FROM information_schema.partitions
WHERE table_schema = DATABASE() AND partition_method IS NOT NULL
UNION ALL
SELECT 'REFERENCE', LOWER(referenced_table_name), IF(@@lower_case_table_names = 0, table_name, LOWER(table_name)), '', 0
FROM information_schema.referential_constraints
WHERE constraint_schema = DATABASE()
UNION ALL
SELECT 'COLUMN', LOWER(column_name), IF(@@lower_case_table_names = 0, table_name, LOWER(table_name)), '', 0
FROM information_schema.columns
WHERE table_schema = DATABASE()
UNION ALL
SELECT 'CHECK', constraint_name, IF(@@lower_case_table_names = 0, table_name, LOWER(table_name)), '', 0
FROM information_schema.table_constraints
WHERE table_schema = DATABASE() AND constraint_type = 'CHECK'
