SELECT DISTINCT link.type,
       CASE WHEN link.type = 'ROUTINE' THEN link.other::regproc::text
            WHEN pg_table_is_visible(link.other) THEN (SELECT relname::text FROM pg_class WHERE oid = link.other)
            ELSE link.other::regclass::text END,
       c.relname::text, '', link.follows::int
FROM (SELECT 'FOREIGN_KEY' AS type, conrelid AS other, COALESCE(pg_partition_root(confrelid), confrelid) AS rel,
             confdeltype NOT IN ('a', 'r') OR confupdtype NOT IN ('a', 'r') AS follows
      FROM pg_constraint
      WHERE contype = 'f' AND conparentid = 0
      UNION ALL
      SELECT 'PARENT', inhparent, inhrelid, true
      FROM pg_inherits
      UNION ALL
      SELECT 'VIEW', r.ev_class, COALESCE(pg_partition_root(d.refobjid), d.refobjid), false
      FROM pg_depend d
      JOIN pg_rewrite r ON d.classid = 'pg_rewrite'::regclass AND r.oid = d.objid
      WHERE d.refclassid = 'pg_class'::regclass AND r.ev_class <> d.refobjid
      UNION ALL
      SELECT 'ROUTINE', d.objid, COALESCE(t.typrelid, d.refobjid), false
      FROM pg_depend d
      LEFT JOIN pg_type t ON d.refclassid = 'pg_type'::regclass AND t.oid = d.refobjid
      WHERE d.classid = 'pg_proc'::regclass AND d.refclassid IN ('pg_class'::regclass, 'pg_type'::regclass)
        AND COALESCE(obj_description(d.objid, 'pg_proc'), '') NOT LIKE 'dbdyno %') link
JOIN pg_class c ON c.oid = link.rel
WHERE pg_table_is_visible(c.oid) AND c.relnamespace <> 'pg_catalog'::regnamespace
