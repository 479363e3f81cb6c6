-- The tightest limit on connections: who has it, its name, what it allows, and how many are open.
WITH me AS (SELECT oid, rolsuper, rolconnlimit FROM pg_roles WHERE rolname = session_user),
     -- The type of another account's session is hidden.
     clients AS (SELECT datid, usesysid
                 FROM pg_stat_activity
                 WHERE datid IS NOT NULL AND usesysid IS NOT NULL
                   AND COALESCE(backend_type, 'client backend') = 'client backend')
SELECT *
FROM (SELECT 'the server allows',
             CASE WHEN rolsuper THEN 'max_connections' ELSE 'max_connections, less those reserved' END,
             current_setting('max_connections')::int
                 - CASE
                       WHEN rolsuper THEN 0
                       ELSE current_setting('superuser_reserved_connections')::int
                           + COALESCE(current_setting('reserved_connections', true)::int, 0)
                   END AS allowed,
             (SELECT COUNT(*) FROM clients) AS used
      FROM me
      UNION ALL
      SELECT 'the account may have', 'CONNECTION LIMIT', rolconnlimit, (SELECT COUNT(*) FROM clients WHERE usesysid = me.oid)
      FROM me
      WHERE rolconnlimit >= 0 AND NOT rolsuper
      UNION ALL
      SELECT 'the database allows', 'CONNECTION LIMIT', datconnlimit, (SELECT COUNT(*) FROM clients WHERE datid = d.oid)
      FROM me, pg_database d
      WHERE datname = current_database() AND datconnlimit >= 0 AND NOT rolsuper) limits
ORDER BY allowed - used
LIMIT 1
