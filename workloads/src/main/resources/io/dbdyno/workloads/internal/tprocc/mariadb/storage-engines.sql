SELECT engine
FROM information_schema.engines
WHERE support IN ('YES', 'DEFAULT')
ORDER BY engine;
