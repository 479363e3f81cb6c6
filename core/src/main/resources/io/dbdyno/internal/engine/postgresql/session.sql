SELECT name, current_setting(name)
FROM pg_settings
WHERE source = 'session' AND name NOT LIKE 'transaction%'
UNION ALL
SELECT 'role', current_setting('role')
