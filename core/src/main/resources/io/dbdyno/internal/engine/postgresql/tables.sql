-- A partition or a column's sequence belongs to whoever has its table, which the fifth column names.
SELECT c.oid::text, n.nspname::text, c.relname::text,
       CASE WHEN c.relkind IN ('r', 'p') THEN 'TABLE' WHEN c.relkind = 'S' THEN 'SEQUENCE' ELSE '' END,
       (SELECT relname::text
        FROM pg_class
        WHERE oid = COALESCE(pg_partition_root(COALESCE(d.refobjid, c.oid)), d.refobjid, c.oid) AND pg_table_is_visible(oid)),
       pg_table_is_visible(c.oid)::int
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
LEFT JOIN pg_depend d ON c.relkind = 'S' AND d.classid = 'pg_class'::regclass AND d.objid = c.oid
                     AND d.refclassid = 'pg_class'::regclass AND d.deptype IN ('a', 'i')
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f', 'S') AND c.relpersistence <> 't'
  AND n.nspname NOT IN ('pg_catalog', 'information_schema')
