SELECT DISTINCT engine
FROM information_schema.tables
WHERE table_schema = DATABASE()
  AND CAST(table_name AS BINARY) IN
      ('warehouse', 'district', 'customer', 'history', 'item', 'stock', 'orders', 'new_order', 'order_line');
