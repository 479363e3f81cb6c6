SELECT transactions, commits, rows_read, rows_written, blocks_read, ${log}
FROM (SELECT) AS always
-- Without track_counts the totals stand still, which is not the same as no work.
LEFT JOIN (SELECT SUM(xact_commit + xact_rollback) AS transactions,
                  SUM(xact_commit) AS commits,
                  -- Shared catalogs are left out: this query reads one.
                  SUM(tup_returned) FILTER (WHERE datid <> 0) AS rows_read,
                  SUM(tup_inserted + tup_updated + tup_deleted) AS rows_written,
                  SUM(blks_read) AS blocks_read
           FROM pg_stat_database) AS totals ON current_setting('track_counts')::boolean
