CREATE PROCEDURE ostat (
    os_w_id                int,
    os_d_id                int,
    INOUT os_c_id          int,
    byname                 int,
    INOUT os_c_last        varchar,
    INOUT os_c_first       varchar,
    INOUT os_c_middle      varchar,
    INOUT os_c_balance     numeric,
    INOUT os_o_id          int,
    INOUT os_entdate       timestamp,
    INOUT os_o_carrier_id  int,
    INOUT os_c_line        text DEFAULT '')
LANGUAGE plpgsql AS $$
DECLARE
    namesakes int[];
BEGIN
    IF byname = 1 THEN
        namesakes := ARRAY(
            SELECT c_id FROM customer
             WHERE c_w_id = os_w_id AND c_d_id = os_d_id AND c_last = os_c_last
             ORDER BY c_first);
        os_c_id := namesakes[(cardinality(namesakes) + 1) / 2];
    END IF;

    SELECT c_last, c_first, c_middle, c_balance INTO STRICT os_c_last, os_c_first, os_c_middle, os_c_balance
      FROM customer
     WHERE c_w_id = os_w_id AND c_d_id = os_d_id AND c_id = os_c_id;

    -- A customer may have no order. The + 0 keeps the planner from walking back through all the district's orders.
    SELECT o_id, o_entry_d, o_carrier_id INTO os_o_id, os_entdate, os_o_carrier_id
      FROM orders
     WHERE o_w_id = os_w_id AND o_d_id = os_d_id AND o_c_id = os_c_id
     ORDER BY o_id + 0 DESC
     LIMIT 1;

    SELECT string_agg(concat_ws(',', ol_i_id, ol_supply_w_id, ol_quantity, ol_amount, ol_delivery_d), ';'
                      ORDER BY ol_number)
      INTO os_c_line
      FROM order_line
     WHERE ol_w_id = os_w_id AND ol_d_id = os_d_id AND ol_o_id = os_o_id;
END
$$
