SELECT variable_name,
       CASE
           WHEN variable_value = '' AND variable_name IN ('character_set_results', 'innodb_tmpdir', 'innodb_ft_user_stopword_table') THEN 'NULL'
           WHEN variable_value REGEXP '^-?[0-9]+([.][0-9]+)?$' THEN variable_value
           ELSE CONCAT('X''', HEX(variable_value), '''')
       END
FROM performance_schema.session_variables
-- These change by themselves.
WHERE variable_name NOT IN ('timestamp', 'statement_id', 'warning_count', 'error_count', 'identity', 'last_insert_id',
                            'insert_id', 'rand_seed1', 'rand_seed2', 'gtid_executed', 'gtid_owned', 'gtid_purged',
                            'original_commit_timestamp', 'character_set_database', 'collation_database')
-- A session's sql_select_limit must not cut the list short.
LIMIT 100000
