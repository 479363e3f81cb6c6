SELECT 1 FROM information_schema.routines WHERE routine_type = 'FUNCTION' AND routine_schema NOT IN ('sys', 'mysql')
UNION
SELECT 1 FROM information_schema.triggers WHERE event_object_schema = DATABASE()
