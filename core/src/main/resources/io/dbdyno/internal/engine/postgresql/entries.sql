SELECT *
FROM (SELECT CASE WHEN c.relkind IN ('r', 'p') THEN 'TABLE' ELSE 'VIEW' END,
             c.relname::text,
             COALESCE(obj_description(c.oid, 'pg_class'), '') AS comment,
             -- The planner's estimate, with indexes and partitions. Unlike the size functions it waits for no lock.
             (SELECT COALESCE(SUM(GREATEST(part.relpages, 0)), 0) * current_setting('block_size')::bigint
              FROM pg_class part
              WHERE part.oid IN (SELECT c.oid
                                 UNION SELECT inhrelid FROM pg_inherits WHERE inhparent = c.oid
                                 UNION SELECT indexrelid FROM pg_index WHERE indrelid = c.oid))
      FROM pg_class c
      JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE n.nspname = ANY (current_schemas(false)) AND pg_table_is_visible(c.oid)
      UNION ALL
      SELECT 'PROCEDURE', p.proname::text, COALESCE(obj_description(p.oid, 'pg_proc'), ''), 0
      FROM pg_proc p
      JOIN pg_namespace n ON n.oid = p.pronamespace
      WHERE n.nspname = ANY (current_schemas(false)) AND pg_function_is_visible(p.oid)) entries
-- Of routines that share a name the first decides whose the name is, so someone else's comes first.
ORDER BY comment LIKE 'dbdyno %'
