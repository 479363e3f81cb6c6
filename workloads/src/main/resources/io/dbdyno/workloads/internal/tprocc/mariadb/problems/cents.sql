SELECT numeric_scale AS decimals
FROM information_schema.columns
WHERE table_schema = DATABASE() AND table_name = 'order_line' AND column_name = 'ol_amount';
