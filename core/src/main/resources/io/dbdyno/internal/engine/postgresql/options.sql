-- A value with a unit is followed by the bare number that would set it, as in 128MB (16384).
SELECT name,
       CASE WHEN unit IS NULL OR setting = current_setting(name) THEN current_setting(name)
            ELSE current_setting(name) || ' (' || setting || ')'
       END
FROM pg_settings
