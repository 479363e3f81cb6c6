-- Whether DELIVERY is a function, and whether it commits each district.
SELECT prokind <> 'p', strpos(prosrc, 'per_commit CONSTANT int := 1;') > 0
FROM pg_proc
WHERE proname = 'delivery' AND pg_function_is_visible(oid);
