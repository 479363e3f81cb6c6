-- Building an index or vacuuming counts a table's rows, but only ANALYZE describes its columns.
SELECT c.relname
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'm') AND n.nspname = ANY (current_schemas(false)) AND pg_table_is_visible(c.oid)
  AND GREATEST(c.reltuples, pg_stat_get_live_tuples(c.oid)) >= 100
  -- Otherwise pg_stats hides what it has.
  AND has_table_privilege(c.oid, 'SELECT') AND NOT row_security_active(c.oid)
  AND NOT EXISTS (SELECT FROM pg_stats s WHERE s.schemaname = n.nspname AND s.tablename = c.relname)
ORDER BY 1
