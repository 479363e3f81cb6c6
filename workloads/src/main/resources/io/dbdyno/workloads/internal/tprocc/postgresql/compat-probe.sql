-- A row if DELIVERY commits each district.
SELECT 1
FROM pg_proc
WHERE proname = 'delivery' AND pg_function_is_visible(oid) AND strpos(prosrc, 'per_commit CONSTANT int := 1;') > 0;
