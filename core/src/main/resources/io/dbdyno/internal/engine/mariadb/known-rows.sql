-- Each table's rows as the server estimates them, and as the statistics of its indexes have them.
SELECT t.table_name, COALESCE(t.table_rows, 0), COALESCE(i.known, t.table_rows, 0)
FROM information_schema.tables t
LEFT JOIN (SELECT table_name,
                  IF(SUM(cardinality IS NULL) > 0, 0, MAX(IF(index_name = 'PRIMARY', cardinality, NULL))) AS known
           FROM information_schema.statistics
           WHERE table_schema = DATABASE() AND index_type = 'BTREE'
           GROUP BY table_name) i ON HEX(i.table_name) = HEX(t.table_name)
WHERE t.table_schema = DATABASE() AND t.engine IN ('InnoDB', 'MyISAM', 'Aria')
ORDER BY 1
