-- Rows do not arrive in the order of these keys.
ALTER TABLE stock ADD CONSTRAINT stock_i1 PRIMARY KEY (s_i_id, s_w_id);
CREATE UNIQUE INDEX customer_i2 ON customer (c_w_id, c_d_id, c_last, c_first, c_id);
CREATE UNIQUE INDEX orders_i2 ON orders (o_w_id, o_d_id, o_c_id, o_id);

-- Otherwise the first trial would write every page that it reads, while autovacuum works through the rest.
VACUUM (FREEZE, ANALYZE) warehouse, district, customer, history, item, stock, orders, new_order, order_line;
