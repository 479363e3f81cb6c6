CREATE PROCEDURE OSTAT (
    os_w_id              INT,
    os_d_id              INT,
    INOUT os_c_id        INT,
    byname               INT,
    INOUT os_c_last      VARCHAR(16) CHARACTER SET latin1,
    OUT os_c_first       VARCHAR(16) CHARACTER SET latin1,
    OUT os_c_middle      CHAR(2) CHARACTER SET latin1,
    OUT os_c_balance     DECIMAL(12, 2),
    OUT os_o_id          INT,
    OUT os_entdate       DATETIME,
    OUT os_o_carrier_id  INT)
COMMENT ${comment}
BEGIN
    DECLARE to_fetch, exhausted, item_id, supplier, quantity, amount INT;
    DECLARE delivered DATETIME;
    DECLARE listing VARCHAR(2000) CHARACTER SET latin1;
    DECLARE namesakes CURSOR FOR
        SELECT c_id, c_first, c_middle, c_balance
          FROM customer
         WHERE c_w_id = os_w_id AND c_d_id = os_d_id AND c_last = os_c_last
         ORDER BY c_first;
    DECLARE order_lines CURSOR FOR
        SELECT ol_i_id, ol_supply_w_id, ol_quantity, ol_amount, ol_delivery_d
          FROM order_line
         WHERE ol_w_id = os_w_id AND ol_d_id = os_d_id AND ol_o_id = os_o_id;
    DECLARE EXIT HANDLER FOR SQLSTATE '23000' BEGIN ROLLBACK; RESIGNAL; END;
    DECLARE CONTINUE HANDLER FOR NOT FOUND SET exhausted = 1;

    START TRANSACTION; -- only 6.0

    IF byname = 1 THEN
        SELECT COUNT(c_id) INTO to_fetch
          FROM customer
         WHERE c_w_id = os_w_id AND c_d_id = os_d_id AND c_last = os_c_last;
        -- One past the middle, where TPC-C takes the middle.
        SET to_fetch = LEAST(to_fetch, (to_fetch + 1) DIV 2 + 1);
        OPEN namesakes;
        WHILE to_fetch > 0 DO
            FETCH namesakes INTO os_c_id, os_c_first, os_c_middle, os_c_balance;
            SET to_fetch = to_fetch - 1;
        END WHILE;
        CLOSE namesakes;
    ELSE
        SELECT c_last, c_first, c_middle, c_balance INTO os_c_last, os_c_first, os_c_middle, os_c_balance
          FROM customer
         WHERE c_w_id = os_w_id AND c_d_id = os_d_id AND c_id = os_c_id;
    END IF;

    SELECT o_id, o_entry_d, o_carrier_id INTO os_o_id, os_entdate, os_o_carrier_id
      FROM orders
     WHERE o_w_id = os_w_id AND o_d_id = os_d_id AND o_c_id = os_c_id
     ORDER BY o_id DESC
     LIMIT 1;

    -- The listing is never returned. Building it is part of the work.
    SET exhausted = 0;
    OPEN order_lines;
    FETCH order_lines INTO item_id, supplier, quantity, amount, delivered;
    WHILE NOT exhausted DO
        SET listing = CONCAT_WS(',', listing, item_id, supplier, quantity, amount, delivered);
        FETCH order_lines INTO item_id, supplier, quantity, amount, delivered;
    END WHILE;
    CLOSE order_lines;

    COMMIT; -- only 6.0
END
