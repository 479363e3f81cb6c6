SELECT 'ol_amount holds no cents, as in the data of tprocc and HammerDB' AS problem
FROM information_schema.columns
WHERE table_schema = DATABASE() AND table_name = 'order_line' AND column_name = 'ol_amount' AND numeric_scale < 2;
