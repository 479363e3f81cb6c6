SELECT CONCAT_WS(' ', 'database', schema_name, default_collation_name) FROM information_schema.schemata
UNION ALL
SELECT CONCAT_WS(' ', 'table', table_schema, table_name) FROM information_schema.tables
WHERE table_schema NOT IN ('information_schema', 'performance_schema')
UNION ALL
SELECT CONCAT_WS(' ', 'routine', routine_schema, routine_name) FROM information_schema.routines
UNION ALL
SELECT CONCAT_WS(' ', 'event', event_schema, event_name) FROM information_schema.events
UNION ALL
SELECT CONCAT_WS(' ', 'account', user, host) FROM mysql.user
UNION ALL
SELECT CONCAT_WS(' ', 'plugin', name) FROM mysql.plugin
UNION ALL
SELECT CONCAT_WS(' ', 'time zones', COUNT(*)) FROM mysql.time_zone
