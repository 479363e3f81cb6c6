SELECT event_name, count_star, sum_timer_wait
FROM performance_schema.events_waits_summary_by_user_by_event_name
WHERE count_star > 0
  AND event_name <> 'idle'
  AND user IS NOT NULL
