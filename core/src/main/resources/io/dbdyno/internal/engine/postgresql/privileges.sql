-- What the account lacks for one kind of access: the object's kind, its name, its name in SQL, and the privileges.
WITH asked (access) AS (SELECT ?::text)
SELECT 'SCHEMA', schema, quote_ident(schema), 'USAGE, CREATE'
FROM asked, COALESCE(current_schema()::text, 'public') AS schema
WHERE access = 'LOAD' AND NOT COALESCE(has_schema_privilege(current_schema(), 'CREATE'), false)
UNION ALL
SELECT 'TABLE', c.relname::text, c.oid::regclass::text, string_agg(privilege, ', ')
FROM asked, pg_class c, unnest(CASE access
                                   WHEN 'READ' THEN ARRAY['SELECT']
                                   WHEN 'RUN' THEN ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']
                                   WHEN 'REMOVE' THEN ARRAY['ownership']
                               END) AS privilege
WHERE c.relkind IN ('r', 'p')
  AND c.relnamespace <> 'pg_catalog'::regnamespace
  AND pg_table_is_visible(c.oid)
  AND NOT CASE privilege
              WHEN 'ownership' THEN pg_has_role(c.relowner, 'USAGE')
              ELSE has_table_privilege(c.oid, privilege)
          END
GROUP BY c.oid, c.relname
UNION ALL
SELECT 'ROUTINE', p.proname::text, p.oid::regprocedure::text, CASE access WHEN 'RUN' THEN 'EXECUTE' ELSE 'ownership' END
FROM asked, pg_proc p
WHERE p.pronamespace <> 'pg_catalog'::regnamespace
  AND pg_function_is_visible(p.oid)
  AND NOT CASE access
              WHEN 'RUN' THEN has_function_privilege(p.oid, 'EXECUTE')
              WHEN 'REMOVE' THEN pg_has_role(p.proowner, 'USAGE')
              ELSE true
          END
