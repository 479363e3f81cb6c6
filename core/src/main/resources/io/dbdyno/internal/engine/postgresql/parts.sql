-- What is on a partition counts as being on the table that it belongs to.
SELECT part.type, part.name, c.relname::text, part.detail, part.follows
FROM (SELECT 'INDEX' AS type, x.relname::text AS name, i.indrelid AS rel,
             CASE WHEN i.indisprimary THEN ''
                  ELSE (SELECT string_agg(COALESCE(LOWER(a.attname), '?'), ',' ORDER BY k.place)
                        FROM unnest(i.indkey::smallint[]) WITH ORDINALITY AS k (attnum, place)
                        LEFT JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = k.attnum) END AS detail,
             0 AS follows
      FROM pg_index i
      JOIN pg_class x ON x.oid = i.indexrelid
      WHERE NOT x.relispartition
      UNION ALL
      SELECT 'TRIGGER', tgname::text, tgrelid, tgfoid::regproc::text, 0
      FROM pg_trigger
      WHERE NOT tgisinternal AND tgparentid = 0
      UNION ALL
      SELECT 'REFERENCE', x.relname::text, conrelid, '', 0
      FROM pg_constraint
      JOIN pg_class x ON x.oid = confrelid
      WHERE contype = 'f' AND conparentid = 0
      UNION ALL
      SELECT 'COLUMN', attname::text, attrelid, '', 0
      FROM pg_attribute
      JOIN pg_class x ON x.oid = attrelid
      WHERE attnum > 0 AND NOT attisdropped AND x.relkind IN ('r', 'p') AND NOT x.relispartition
      UNION ALL
      SELECT 'CHECK', conname::text, conrelid, '', 0
      FROM pg_constraint
      WHERE contype = 'c' AND conislocal
      UNION ALL
      SELECT 'RULE', rulename::text, ev_class, pg_get_ruledef(oid), 0
      FROM pg_rewrite
      WHERE rulename <> '_RETURN'
      UNION ALL
      SELECT 'PARTITION', CASE WHEN pg_table_is_visible(x.oid) THEN x.relname::text ELSE x.oid::regclass::text END,
             inhparent, '', 1
      FROM pg_inherits
      JOIN pg_class x ON x.oid = inhrelid
      WHERE x.relkind IN ('r', 'p', 'f')) part
JOIN pg_class c ON c.oid = COALESCE(pg_partition_root(part.rel), part.rel)
WHERE pg_table_is_visible(c.oid) AND c.relnamespace <> 'pg_catalog'::regnamespace
