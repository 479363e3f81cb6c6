SELECT CASE WHEN inet_server_addr() NOT IN ('127.0.0.1', '::1') THEN host(inet_server_addr()) ELSE 'localhost' END
           || ':' || current_setting('port'),
       current_setting('server_version'),
       (SELECT setting FROM pg_settings WHERE name = 'data_directory'),
       EXTRACT(EPOCH FROM pg_postmaster_start_time()),
       pg_backend_pid(),
       has_function_privilege('pg_control_system()', 'EXECUTE')
