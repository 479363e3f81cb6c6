ANALYZE TABLE warehouse, district, customer, history, item, stock, orders, new_order, order_line;
