CREATE PROCEDURE slev (
    st_w_id            int,
    st_d_id            int,
    threshold          int,
    INOUT stock_count  int)
LANGUAGE plpgsql AS $$
DECLARE
    next_order int;
BEGIN
    SELECT d_next_o_id INTO STRICT next_order FROM district WHERE d_w_id = st_w_id AND d_id = st_d_id;

    -- One lookup for each item: a join could be planned as a scan of all stock.
    SELECT COUNT(*) INTO stock_count
      FROM stock
     WHERE s_w_id = st_w_id AND s_quantity < threshold
       AND s_i_id = ANY (ARRAY(
           SELECT ol_i_id FROM order_line
            WHERE ol_w_id = st_w_id AND ol_d_id = st_d_id AND ol_o_id >= next_order - 20 AND ol_o_id < next_order));
END
$$
