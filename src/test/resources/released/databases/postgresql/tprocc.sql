
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE PROCEDURE public.delivery(IN d_w_id integer, IN d_o_carrier_id integer, IN delivered timestamp without time zone)
    LANGUAGE plpgsql
    AS $$
DECLARE
    -- Districts. compat-probe.sql looks for this line.
    per_commit CONSTANT int := 10;
    districts int[];
    order_ids int[];
BEGIN
    FOR first_district IN 1..10 BY per_commit LOOP
        -- The last commit is that of the call.
        IF first_district > 1 THEN
            COMMIT;
        END IF;

        -- An empty district is skipped. After waiting for another Delivery, the lock falls on the next order.
        SELECT array_agg(id), array_agg(no_o_id) INTO districts, order_ids
          FROM generate_series(1, 10) AS id,
               LATERAL (SELECT no_o_id FROM new_order
                         WHERE no_w_id = d_w_id AND no_d_id = id
                         ORDER BY no_o_id
                         LIMIT 1
                           FOR UPDATE) AS oldest
         WHERE id >= first_district AND id < first_district + per_commit;

        -- By whole keys: a join could be planned as a scan of the warehouse's orders, which grow during a run.
        FOR i IN 1..coalesce(cardinality(districts), 0) LOOP
            WITH removed AS (
                DELETE FROM new_order WHERE no_w_id = d_w_id AND no_d_id = districts[i] AND no_o_id = order_ids[i]
            ), carried AS (
                UPDATE orders SET o_carrier_id = d_o_carrier_id
                 WHERE o_w_id = d_w_id AND o_d_id = districts[i] AND o_id = order_ids[i]
                RETURNING o_c_id
            ), dated AS (
                UPDATE order_line SET ol_delivery_d = delivered
                 WHERE ol_w_id = d_w_id AND ol_d_id = districts[i] AND ol_o_id = order_ids[i]
                RETURNING ol_amount
            )
            UPDATE customer SET c_balance = c_balance + (SELECT SUM(ol_amount) FROM dated)
             WHERE c_w_id = d_w_id AND c_d_id = districts[i] AND c_id = (SELECT o_c_id FROM carried);
        END LOOP;
    END LOOP;
END
$$;

COMMENT ON PROCEDURE public.delivery(IN d_w_id integer, IN d_o_carrier_id integer, IN delivered timestamp without time zone) IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE PROCEDURE public.neword(IN no_w_id integer, IN no_max_w_id integer, IN no_d_id integer, IN no_c_id integer, IN no_o_ol_cnt integer, INOUT no_c_discount numeric, INOUT no_c_last character varying, INOUT no_c_credit character varying, INOUT no_d_tax numeric, INOUT no_w_tax numeric, INOUT no_d_next_o_id integer, IN entered timestamp without time zone)
    LANGUAGE plpgsql
    AS $$
DECLARE
    all_local int := 1;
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
$$;

COMMENT ON PROCEDURE public.neword(IN no_w_id integer, IN no_max_w_id integer, IN no_d_id integer, IN no_c_id integer, IN no_o_ol_cnt integer, INOUT no_c_discount numeric, INOUT no_c_last character varying, INOUT no_c_credit character varying, INOUT no_d_tax numeric, INOUT no_w_tax numeric, INOUT no_d_next_o_id integer, IN entered timestamp without time zone) IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE PROCEDURE public.ostat(IN os_w_id integer, IN os_d_id integer, INOUT os_c_id integer, IN byname integer, INOUT os_c_last character varying, INOUT os_c_first character varying, INOUT os_c_middle character varying, INOUT os_c_balance numeric, INOUT os_o_id integer, INOUT os_entdate timestamp without time zone, INOUT os_o_carrier_id integer, INOUT os_c_line text DEFAULT ''::text)
    LANGUAGE plpgsql
    AS $$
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
$$;

COMMENT ON PROCEDURE public.ostat(IN os_w_id integer, IN os_d_id integer, INOUT os_c_id integer, IN byname integer, INOUT os_c_last character varying, INOUT os_c_first character varying, INOUT os_c_middle character varying, INOUT os_c_balance numeric, INOUT os_o_id integer, INOUT os_entdate timestamp without time zone, INOUT os_o_carrier_id integer, INOUT os_c_line text) IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE PROCEDURE public.payment(IN p_w_id integer, IN p_d_id integer, IN p_c_w_id integer, IN p_c_d_id integer, IN byname integer, IN p_h_amount numeric, INOUT p_c_credit character, INOUT p_c_last character varying, INOUT p_c_id integer, INOUT p_w_street_1 character varying, INOUT p_w_street_2 character varying, INOUT p_w_city character varying, INOUT p_w_state character, INOUT p_w_zip character, INOUT p_d_street_1 character varying, INOUT p_d_street_2 character varying, INOUT p_d_city character varying, INOUT p_d_state character, INOUT p_d_zip character, INOUT p_c_first character varying, INOUT p_c_middle character, INOUT p_c_street_1 character varying, INOUT p_c_street_2 character varying, INOUT p_c_city character varying, INOUT p_c_state character, INOUT p_c_zip character, INOUT p_c_phone character, INOUT p_c_since timestamp without time zone, INOUT p_c_credit_lim numeric, INOUT p_c_discount numeric, INOUT p_c_balance numeric, INOUT p_c_data character varying, IN paid timestamp without time zone)
    LANGUAGE plpgsql
    AS $$
DECLARE
    warehouse_name text;
    district_name text;
    paid_at text;
    namesakes int[];
BEGIN
    UPDATE warehouse SET w_ytd = w_ytd + p_h_amount WHERE w_id = p_w_id
    RETURNING w_name, w_street_1, w_street_2, w_city, w_state, w_zip
      INTO STRICT warehouse_name, p_w_street_1, p_w_street_2, p_w_city, p_w_state, p_w_zip;

    UPDATE district SET d_ytd = d_ytd + p_h_amount WHERE d_w_id = p_w_id AND d_id = p_d_id
    RETURNING d_name, d_street_1, d_street_2, d_city, d_state, d_zip
      INTO STRICT district_name, p_d_street_1, p_d_street_2, p_d_city, p_d_state, p_d_zip;
    paid_at := warehouse_name || ' ' || district_name;

    IF byname = 1 THEN
        namesakes := ARRAY(
            SELECT c_id FROM customer
             WHERE c_w_id = p_c_w_id AND c_d_id = p_c_d_id AND c_last = p_c_last
             ORDER BY c_first);
        p_c_id := namesakes[(cardinality(namesakes) + 1) / 2];
    END IF;

    UPDATE customer
       SET c_balance = c_balance - p_h_amount,
           c_data = CASE c_credit WHEN 'BC'
               THEN left(concat_ws(' ', c_id, c_d_id, c_w_id, p_d_id, p_w_id, to_char(p_h_amount, 'FM9,990.00'))
                         || to_char(paid, 'YYYY-MM-DD HH24:MI:SS') || paid_at || c_data, 500)
               ELSE c_data END
     WHERE c_w_id = p_c_w_id AND c_d_id = p_c_d_id AND c_id = p_c_id
    RETURNING c_last, c_first, c_middle, c_street_1, c_street_2, c_city, c_state, c_zip, c_phone, c_since,
              c_credit, c_credit_lim, c_discount, c_balance, CASE c_credit WHEN 'BC' THEN c_data END
      INTO STRICT p_c_last, p_c_first, p_c_middle, p_c_street_1, p_c_street_2, p_c_city, p_c_state, p_c_zip, p_c_phone,
                  p_c_since, p_c_credit, p_c_credit_lim, p_c_discount, p_c_balance, p_c_data;

    INSERT INTO history (h_c_w_id, h_c_d_id, h_c_id, h_w_id, h_d_id, h_date, h_amount, h_data)
    VALUES (p_c_w_id, p_c_d_id, p_c_id, p_w_id, p_d_id, paid, p_h_amount, paid_at);
END
$$;

COMMENT ON PROCEDURE public.payment(IN p_w_id integer, IN p_d_id integer, IN p_c_w_id integer, IN p_c_d_id integer, IN byname integer, IN p_h_amount numeric, INOUT p_c_credit character, INOUT p_c_last character varying, INOUT p_c_id integer, INOUT p_w_street_1 character varying, INOUT p_w_street_2 character varying, INOUT p_w_city character varying, INOUT p_w_state character, INOUT p_w_zip character, INOUT p_d_street_1 character varying, INOUT p_d_street_2 character varying, INOUT p_d_city character varying, INOUT p_d_state character, INOUT p_d_zip character, INOUT p_c_first character varying, INOUT p_c_middle character, INOUT p_c_street_1 character varying, INOUT p_c_street_2 character varying, INOUT p_c_city character varying, INOUT p_c_state character, INOUT p_c_zip character, INOUT p_c_phone character, INOUT p_c_since timestamp without time zone, INOUT p_c_credit_lim numeric, INOUT p_c_discount numeric, INOUT p_c_balance numeric, INOUT p_c_data character varying, IN paid timestamp without time zone) IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE PROCEDURE public.slev(IN st_w_id integer, IN st_d_id integer, IN threshold integer, INOUT stock_count integer)
    LANGUAGE plpgsql
    AS $$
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
$$;

COMMENT ON PROCEDURE public.slev(IN st_w_id integer, IN st_d_id integer, IN threshold integer, INOUT stock_count integer) IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.customer (
    c_since timestamp without time zone NOT NULL,
    c_id integer NOT NULL,
    c_w_id integer NOT NULL,
    c_payment_cnt integer NOT NULL,
    c_delivery_cnt integer NOT NULL,
    c_d_id smallint NOT NULL,
    c_first character varying(16) NOT NULL COLLATE pg_catalog."C",
    c_middle character(2) NOT NULL,
    c_last character varying(16) NOT NULL COLLATE pg_catalog."C",
    c_street_1 character varying(20) NOT NULL,
    c_street_2 character varying(20) NOT NULL,
    c_city character varying(20) NOT NULL,
    c_state character(2) NOT NULL,
    c_zip character(9) NOT NULL,
    c_phone character(16) NOT NULL,
    c_credit character(2) NOT NULL,
    c_credit_lim numeric(12,2) NOT NULL,
    c_discount numeric(4,4) NOT NULL,
    c_balance numeric(12,2) NOT NULL,
    c_ytd_payment numeric(12,2) NOT NULL,
    c_data character varying(500) NOT NULL
);

COMMENT ON TABLE public.customer IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE TABLE public.district (
    d_w_id integer NOT NULL,
    d_next_o_id integer NOT NULL,
    d_id smallint NOT NULL,
    d_ytd numeric(18,2) NOT NULL,
    d_tax numeric(4,4) NOT NULL,
    d_name character varying(10) NOT NULL,
    d_street_1 character varying(20) NOT NULL,
    d_street_2 character varying(20) NOT NULL,
    d_city character varying(20) NOT NULL,
    d_state character(2) NOT NULL,
    d_zip character(9) NOT NULL
);

COMMENT ON TABLE public.district IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE TABLE public.history (
    h_date timestamp without time zone NOT NULL,
    h_c_id integer,
    h_c_w_id integer NOT NULL,
    h_w_id integer NOT NULL,
    h_c_d_id smallint NOT NULL,
    h_d_id smallint NOT NULL,
    h_amount numeric(6,2) NOT NULL,
    h_data character varying(24) NOT NULL
);

COMMENT ON TABLE public.history IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE TABLE public.item (
    i_id integer NOT NULL,
    i_im_id integer NOT NULL,
    i_name character varying(24) NOT NULL,
    i_price numeric(5,2) NOT NULL,
    i_data character varying(50) NOT NULL
);

COMMENT ON TABLE public.item IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE TABLE public.new_order (
    no_w_id integer NOT NULL,
    no_o_id integer NOT NULL,
    no_d_id smallint NOT NULL
);

COMMENT ON TABLE public.new_order IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE TABLE public.order_line (
    ol_delivery_d timestamp without time zone,
    ol_o_id integer NOT NULL,
    ol_w_id integer NOT NULL,
    ol_i_id integer NOT NULL,
    ol_supply_w_id integer NOT NULL,
    ol_d_id smallint NOT NULL,
    ol_number smallint NOT NULL,
    ol_quantity smallint NOT NULL,
    ol_amount numeric(6,2),
    ol_dist_info character(24)
);

COMMENT ON TABLE public.order_line IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE TABLE public.orders (
    o_entry_d timestamp without time zone NOT NULL,
    o_id integer NOT NULL,
    o_w_id integer NOT NULL,
    o_c_id integer NOT NULL,
    o_d_id smallint NOT NULL,
    o_carrier_id smallint,
    o_ol_cnt smallint NOT NULL,
    o_all_local smallint NOT NULL
);

COMMENT ON TABLE public.orders IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE TABLE public.stock (
    s_i_id integer NOT NULL,
    s_w_id integer NOT NULL,
    s_ytd integer NOT NULL,
    s_order_cnt integer NOT NULL,
    s_remote_cnt integer NOT NULL,
    s_quantity smallint NOT NULL,
    s_dist_01 character(24) NOT NULL,
    s_dist_02 character(24) NOT NULL,
    s_dist_03 character(24) NOT NULL,
    s_dist_04 character(24) NOT NULL,
    s_dist_05 character(24) NOT NULL,
    s_dist_06 character(24) NOT NULL,
    s_dist_07 character(24) NOT NULL,
    s_dist_08 character(24) NOT NULL,
    s_dist_09 character(24) NOT NULL,
    s_dist_10 character(24) NOT NULL,
    s_data character varying(50) NOT NULL
);

COMMENT ON TABLE public.stock IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

CREATE TABLE public.warehouse (
    w_id integer NOT NULL,
    w_name character varying(10) NOT NULL,
    w_street_1 character varying(20) NOT NULL,
    w_street_2 character varying(20) NOT NULL,
    w_city character varying(20) NOT NULL,
    w_state character(2) NOT NULL,
    w_zip character(9) NOT NULL,
    w_tax numeric(4,4) NOT NULL,
    w_ytd numeric(18,2) NOT NULL
);

COMMENT ON TABLE public.warehouse IS 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';

ALTER TABLE ONLY public.customer
    ADD CONSTRAINT customer_i1 PRIMARY KEY (c_w_id, c_d_id, c_id);

ALTER TABLE ONLY public.district
    ADD CONSTRAINT district_i1 PRIMARY KEY (d_w_id, d_id);

ALTER TABLE ONLY public.item
    ADD CONSTRAINT item_i1 PRIMARY KEY (i_id);

ALTER TABLE ONLY public.new_order
    ADD CONSTRAINT new_order_i1 PRIMARY KEY (no_w_id, no_d_id, no_o_id);

ALTER TABLE ONLY public.order_line
    ADD CONSTRAINT order_line_i1 PRIMARY KEY (ol_w_id, ol_d_id, ol_o_id, ol_number);

ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_i1 PRIMARY KEY (o_w_id, o_d_id, o_id);

ALTER TABLE ONLY public.stock
    ADD CONSTRAINT stock_i1 PRIMARY KEY (s_i_id, s_w_id);

ALTER TABLE ONLY public.warehouse
    ADD CONSTRAINT warehouse_i1 PRIMARY KEY (w_id);

CREATE UNIQUE INDEX customer_i2 ON public.customer USING btree (c_w_id, c_d_id, c_last, c_first, c_id);

CREATE UNIQUE INDEX orders_i2 ON public.orders USING btree (o_w_id, o_d_id, o_c_id, o_id);

