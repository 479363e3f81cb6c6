SELECT xact_commit + xact_rollback,
       sessions,
       -- Only clients' sessions count this time, so autovacuum is not in it.
       (SELECT COALESCE(SUM(active_time), 0) / 1000 FROM pg_stat_database WHERE datname <> current_database())
FROM pg_stat_database
WHERE datname = current_database()
