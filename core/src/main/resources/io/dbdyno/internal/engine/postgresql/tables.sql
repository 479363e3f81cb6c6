-- A partition belongs to whoever has its table, which the fifth column names.
SELECT c.oid::text, n.nspname::text, c.relname::text, CASE WHEN c.relkind IN ('r', 'p') THEN 'TABLE' ELSE '' END,
       (SELECT relname::text
        FROM pg_class
        WHERE oid = COALESCE(pg_partition_root(c.oid), c.oid) AND pg_table_is_visible(oid)),
       pg_table_is_visible(c.oid)::int
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relpersistence <> 't'
  AND n.nspname NOT IN ('pg_catalog', 'information_schema')
