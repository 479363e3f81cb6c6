-- Whatever is created in a schema depends on that schema.
SELECT pg_describe_object(classid, objid, 0) FROM pg_depend WHERE refclassid = 'pg_namespace'::regclass AND objid >= 16384
UNION ALL
SELECT 'schema ' || nspname FROM pg_namespace WHERE nspname !~ '^pg_'
UNION ALL
SELECT 'role ' || rolname FROM pg_roles
UNION ALL
SELECT concat_ws(' ', 'settings', setdatabase, setrole, setconfig) FROM pg_db_role_setting
