SELECT 'w_ytd' AS what, (SELECT MAX(w_ytd) FROM warehouse) AS highest, numeric_precision - numeric_scale AS digits
FROM information_schema.columns
WHERE table_schema = (SELECT nspname FROM pg_namespace n JOIN pg_class c ON c.relnamespace = n.oid WHERE c.oid = 'warehouse'::regclass)
  AND table_name = 'warehouse' AND column_name = 'w_ytd';

SELECT 'd_ytd' AS what, (SELECT MAX(d_ytd) FROM district) AS highest, numeric_precision - numeric_scale AS digits
FROM information_schema.columns
WHERE table_schema = (SELECT nspname FROM pg_namespace n JOIN pg_class c ON c.relnamespace = n.oid WHERE c.oid = 'district'::regclass)
  AND table_name = 'district' AND column_name = 'd_ytd';
