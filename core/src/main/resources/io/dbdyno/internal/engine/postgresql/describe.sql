SELECT current_setting('server_version'),
       CASE WHEN inet_client_addr() IS NULL THEN 'socket' ELSE 'tcp' END,
       COALESCE((SELECT cipher FROM pg_stat_ssl WHERE pid = pg_backend_pid()), 'none')
