CREATE PROCEDURE delivery (
    d_w_id          int,
    d_o_carrier_id  int,
    delivered       timestamp)
LANGUAGE plpgsql AS $$
DECLARE
    -- Districts. compat-probe.sql looks for this line.
    per_commit CONSTANT int := 10; -- only 6.0
    per_commit CONSTANT int := 1; -- only 4.2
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
$$
