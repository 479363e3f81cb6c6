SELECT id
FROM information_schema.processlist
WHERE command IN ('Query', 'Execute')
  AND user <> 'system user'
