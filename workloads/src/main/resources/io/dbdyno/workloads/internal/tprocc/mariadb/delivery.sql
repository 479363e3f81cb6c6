CREATE PROCEDURE DELIVERY (
    d_w_id          INT,
    d_o_carrier_id  INT,
    `timestamp`     DATETIME)
COMMENT ${comment}
BEGIN
    DECLARE district_id INT DEFAULT 1;
    DECLARE order_id, customer_id INT;
    DECLARE total DECIMAL(12, 2);
    DECLARE EXIT HANDLER FOR SQLSTATE '23000' BEGIN ROLLBACK; RESIGNAL; END;
    -- An empty district is not skipped: it goes on with the order id of the district before it.
    DECLARE CONTINUE HANDLER FOR NOT FOUND BEGIN END;

    START TRANSACTION; -- only 6.0

    WHILE district_id <= 10 DO
        -- The order of the primary key makes this the oldest.
        SELECT no_o_id INTO order_id FROM new_order WHERE no_w_id = d_w_id AND no_d_id = district_id LIMIT 1;
        DELETE FROM new_order WHERE no_w_id = d_w_id AND no_d_id = district_id AND no_o_id = order_id;

        SELECT o_c_id INTO customer_id
          FROM orders
         WHERE o_w_id = d_w_id AND o_d_id = district_id AND o_id = order_id;
        UPDATE orders SET o_carrier_id = d_o_carrier_id
         WHERE o_w_id = d_w_id AND o_d_id = district_id AND o_id = order_id;
        UPDATE order_line SET ol_delivery_d = `timestamp`
         WHERE ol_w_id = d_w_id AND ol_d_id = district_id AND ol_o_id = order_id;

        SELECT SUM(ol_amount) INTO total
          FROM order_line
         WHERE ol_w_id = d_w_id AND ol_d_id = district_id AND ol_o_id = order_id;
        UPDATE customer SET c_balance = c_balance + total
         WHERE c_w_id = d_w_id AND c_d_id = district_id AND c_id = customer_id;

        COMMIT; -- only 4.2
        SET district_id = district_id + 1;
    END WHILE;

    COMMIT; -- only 6.0
END
