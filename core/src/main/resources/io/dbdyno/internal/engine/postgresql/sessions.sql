SELECT pid,
       EXTRACT(EPOCH FROM backend_start),
       CASE WHEN state LIKE 'idle%' THEN FLOOR(EXTRACT(EPOCH FROM clock_timestamp() - state_change))::bigint ELSE 0 END
FROM pg_stat_activity
WHERE backend_start IS NOT NULL
