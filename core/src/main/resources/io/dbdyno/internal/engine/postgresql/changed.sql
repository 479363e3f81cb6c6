-- A change to a table's rows or form takes one of these locks, and keeps it to the end of the transaction.
SELECT DISTINCT l.relation::text
FROM pg_catalog.pg_locks l
WHERE l.pid = pg_backend_pid() AND l.locktype = 'relation' AND l.mode NOT IN ('AccessShareLock', 'RowShareLock', 'SIReadLock')
  -- A new foreign key locks the table that it leads to.
  AND NOT (l.mode = 'ShareRowExclusiveLock'
           AND EXISTS (SELECT FROM pg_catalog.pg_constraint WHERE confrelid = l.relation AND age(xmin) <= 0))
UNION
-- A grant, or a new name for an index, takes none, but writes to the catalog. So does a table's first foreign key.
SELECT COALESCE(i.indrelid, c.oid)::text
FROM pg_catalog.pg_class c
LEFT JOIN pg_catalog.pg_index i ON i.indexrelid = c.oid
WHERE c.xmin = pg_current_xact_id_if_assigned()::xid
  AND NOT EXISTS (SELECT FROM pg_catalog.pg_constraint WHERE confrelid = c.oid AND age(xmin) <= 0)
