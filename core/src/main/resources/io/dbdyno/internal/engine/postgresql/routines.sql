SELECT 'ROUTINE ' || p.oid::regprocedure
FROM pg_proc p
JOIN pg_namespace n ON n.oid = p.pronamespace
WHERE n.nspname = ANY (current_schemas(false))
  AND pg_function_is_visible(p.oid)
  AND p.proname = ?
  AND COALESCE(obj_description(p.oid, 'pg_proc'), '') = ?
