-- Each engine skips the other's comment. Of a name that comes twice, the later value counts.
SELECT name, content FROM (
/*M! SELECT LOWER(variable_name) AS name, global_value AS content, 1 AS turn
     FROM information_schema.system_variables WHERE global_value_origin = 'SQL' */
/*!80000 SELECT variable_name AS name, variable_value AS content, 1 AS turn
     FROM performance_schema.global_variables JOIN performance_schema.variables_info USING (variable_name)
     WHERE variable_source IN ('COMPILED', 'DYNAMIC') AND variable_name NOT IN ('gtid_executed', 'gtid_owned', 'gtid_purged')
     UNION ALL SELECT variable_name, variable_value, 2 FROM performance_schema.persisted_variables */
) settings
ORDER BY turn
