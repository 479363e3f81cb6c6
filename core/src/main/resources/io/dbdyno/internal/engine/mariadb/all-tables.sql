SELECT table_schema, table_name, UPPER(engine)
FROM information_schema.tables
WHERE table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')
  AND table_schema NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys')
