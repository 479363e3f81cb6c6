SELECT table_schema,
       IF(@@lower_case_table_names = 0, table_name, LOWER(table_name)),
       HEX(table_schema) = HEX(DATABASE()) OR (@@lower_case_table_names > 0 AND LOWER(table_schema) = LOWER(DATABASE())),
       IF(table_type IN ('BASE TABLE', 'SYSTEM VERSIONED') AND table_schema NOT IN ('mysql', 'sys'), 'TABLE', '')
FROM information_schema.tables
WHERE table_schema NOT IN ('information_schema', 'performance_schema', 'sys') AND table_type NOT IN ('SEQUENCE', 'TEMPORARY')
