SELECT variable_name,
       CASE
           WHEN session_value IS NULL THEN 'DEFAULT'
           WHEN variable_type LIKE '%INT%' OR variable_type = 'DOUBLE' THEN session_value
           ELSE CONCAT('X''', HEX(session_value), '''')
       END
FROM information_schema.system_variables
WHERE variable_scope = 'SESSION' AND read_only = 'NO'
-- A session's sql_select_limit must not cut the list short.
LIMIT 100000
