SELECT pid
FROM pg_locks
WHERE locktype = 'advisory'
  AND granted
  AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
  -- A key of 64 bits is shown in two halves.
  AND objsubid = 1
  AND (classid::bigint << 32 | objid::bigint) = ?::bigint
