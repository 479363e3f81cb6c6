SELECT routine_schema, routine_name, routine_schema = DATABASE(), COALESCE(NULLIF(routine_definition, ''), 'EXECUTE')
FROM information_schema.routines
UNION ALL
SELECT event_object_schema, event_object_table, 1, COALESCE(NULLIF(action_statement, ''), 'EXECUTE')
FROM information_schema.triggers
WHERE event_object_schema = DATABASE()
