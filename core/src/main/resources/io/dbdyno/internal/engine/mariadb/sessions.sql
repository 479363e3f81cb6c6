SELECT id,
       -- The client's port. Over a Unix socket there is none.
       IF(LOCATE(':', host) > 0, SUBSTRING_INDEX(host, ':', -1), CONCAT('socket ', COALESCE(db, ''))),
       IF(command = 'Sleep', time, 0)
FROM information_schema.processlist
