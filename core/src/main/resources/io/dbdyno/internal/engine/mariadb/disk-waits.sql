SELECT id
FROM information_schema.processlist
WHERE state IN ('Waiting for someone to free space', 'Waiting for disk space')
