CREATE PROCEDURE neword (
    no_w_id               int,
    no_max_w_id           int,
    no_d_id               int,
    no_c_id               int,
    no_o_ol_cnt           int,
    INOUT no_c_discount   numeric,
    INOUT no_c_last       varchar,
    INOUT no_c_credit     varchar,
    INOUT no_d_tax        numeric,
    INOUT no_w_tax        numeric,
    INOUT no_d_next_o_id  int,
    entered               timestamp)
LANGUAGE plpgsql AS $$
DECLARE
    all_local int := 1; -- only 6.0
    all_local int := 0; -- only 4.2
    items int[];
    suppliers int[];
    quantities int[];
    factor numeric;
    written int;
BEGIN
    FOR line IN 1..no_o_ol_cnt LOOP
        items[line] := 1 + floor(random() * 100000);
        quantities[line] := 1 + floor(random() * 10);
        suppliers[line] := no_w_id;
        IF random() < 0.01 AND no_max_w_id > 1 THEN
            all_local := 0;
            -- Any warehouse but home.
            suppliers[line] := 1 + (no_w_id + floor(random() * (no_max_w_id - 1))::int) % no_max_w_id;
        END IF;
    END LOOP;
    IF random() < 0.01 THEN
        items[no_o_ol_cnt] := 100001;
    END IF;

    SELECT c_discount, c_last, c_credit, w_tax
      INTO STRICT no_c_discount, no_c_last, no_c_credit, no_w_tax
      FROM customer JOIN warehouse ON w_id = c_w_id
     WHERE c_w_id = no_w_id AND c_d_id = no_d_id AND c_id = no_c_id;

    UPDATE district SET d_next_o_id = d_next_o_id + 1
     WHERE d_w_id = no_w_id AND d_id = no_d_id
    RETURNING d_next_o_id - 1, d_tax INTO STRICT no_d_next_o_id, no_d_tax;

    INSERT INTO orders (o_w_id, o_d_id, o_id, o_c_id, o_entry_d, o_ol_cnt, o_all_local)
    VALUES (no_w_id, no_d_id, no_d_next_o_id, no_c_id, entered, no_o_ol_cnt, all_local);
    INSERT INTO new_order (no_w_id, no_d_id, no_o_id) VALUES (no_w_id, no_d_id, no_d_next_o_id);

    factor := (1 + no_w_tax + no_d_tax) * (1 - no_c_discount);
    WITH drawn AS (
        -- The subquery hides the arrays' length, so that one plan serves every order and none is made for each call.
        SELECT *
          FROM unnest((SELECT items), (SELECT suppliers), (SELECT quantities))
               WITH ORDINALITY AS line (item_id, supplier, ordered, number)
    ), taken AS (
        -- Stock is refilled by 91 whenever it would fall below 10. An UPDATE changes a row once, so the lines of one
        -- item are added up. Their order keeps two calls from deadlocking.
        UPDATE stock SET s_quantity = 10 + (s_quantity - total - 10 + 2 * 91) % 91
          FROM (SELECT item_id, supplier, SUM(ordered) AS total FROM drawn GROUP BY 1, 2 ORDER BY 1, 2) AS wanted
         WHERE s_i_id = item_id AND s_w_id = supplier
        RETURNING s_i_id, s_w_id,
                  CASE no_d_id WHEN 1 THEN s_dist_01 WHEN 2 THEN s_dist_02 WHEN 3 THEN s_dist_03 WHEN 4 THEN s_dist_04
                               WHEN 5 THEN s_dist_05 WHEN 6 THEN s_dist_06 WHEN 7 THEN s_dist_07 WHEN 8 THEN s_dist_08
                               WHEN 9 THEN s_dist_09 WHEN 10 THEN s_dist_10 END AS info
    )
    INSERT INTO order_line
        (ol_w_id, ol_d_id, ol_o_id, ol_number, ol_i_id, ol_supply_w_id, ol_quantity, ol_amount, ol_dist_info)
    SELECT no_w_id, no_d_id, no_d_next_o_id, number, item_id, supplier, ordered,
           ordered * factor * (SELECT i_price FROM item WHERE i_id = item_id), info
      FROM drawn JOIN taken ON s_i_id = item_id AND s_w_id = supplier;

    -- The unknown item of a doomed order has no line. The caller sees no error.
    GET DIAGNOSTICS written = ROW_COUNT;
    IF written < no_o_ol_cnt THEN
        ROLLBACK;
    END IF;
END
$$
