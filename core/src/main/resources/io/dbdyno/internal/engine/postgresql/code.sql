SELECT '', proname::text, 1, concat_ws(' ', prosrc, pg_get_function_sqlbody(oid), proconfig)
FROM pg_proc
WHERE pronamespace NOT IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
UNION ALL
SELECT '', tgrelid::regclass::text, 1, tgfoid::regproc::text
FROM pg_trigger
WHERE NOT tgisinternal
