SHOW VARIABLES WHERE variable_name = 'innodb_snapshot_isolation';
