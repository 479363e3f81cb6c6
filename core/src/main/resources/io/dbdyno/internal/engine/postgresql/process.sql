SELECT pid,
       round(1000 * extract(epoch FROM clock_timestamp() - backend_start)),
       round(1000 * extract(epoch FROM clock_timestamp() - pg_postmaster_start_time())),
       (SELECT setting FROM pg_settings WHERE name = 'data_directory')
FROM pg_stat_activity
WHERE pid = pg_backend_pid()
