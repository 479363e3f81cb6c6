CREATE PROCEDURE NEWORD (
    no_w_id               INT,
    no_max_w_id           INT,
    no_d_id               INT,
    no_c_id               INT,
    no_o_ol_cnt           INT,
    OUT no_c_discount     DECIMAL(4, 4),
    OUT no_c_last         VARCHAR(16) CHARACTER SET latin1,
    OUT no_c_credit       VARCHAR(2) CHARACTER SET latin1,
    OUT no_d_tax          DECIMAL(4, 4),
    OUT no_w_tax          DECIMAL(4, 4),
    INOUT no_d_next_o_id  INT,
    `timestamp`           DATETIME)
COMMENT ${comment}
BEGIN
    DECLARE line_number INT DEFAULT 1;
    DECLARE all_local INT DEFAULT 1;
    DECLARE doomed, item_id, supplier, ordered, in_stock INT;
    DECLARE price DECIMAL(5, 2);
    DECLARE amount DECIMAL(6, 2);
    DECLARE item_name VARCHAR(24) CHARACTER SET latin1;
    DECLARE item_data, stock_data VARCHAR(50) CHARACTER SET latin1;
    DECLARE info1, info2, info3, info4, info5, info6, info7, info8, info9, info10 CHAR(24) CHARACTER SET latin1;
    -- The unknown item of a doomed order ends here. The caller sees no error.
    DECLARE EXIT HANDLER FOR NOT FOUND ROLLBACK;
    DECLARE EXIT HANDLER FOR SQLSTATE '23000' BEGIN ROLLBACK; RESIGNAL; END;

    SELECT c_discount, c_last, c_credit, w_tax
      INTO no_c_discount, no_c_last, no_c_credit, no_w_tax
      FROM customer JOIN warehouse ON w_id = c_w_id
     WHERE c_w_id = no_w_id AND c_d_id = no_d_id AND c_id = no_c_id;

    START TRANSACTION;

    SELECT d_next_o_id, d_tax INTO no_d_next_o_id, no_d_tax
      FROM district
     WHERE d_w_id = no_w_id AND d_id = no_d_id
       FOR UPDATE;
    UPDATE district SET d_next_o_id = d_next_o_id + 1 WHERE d_w_id = no_w_id AND d_id = no_d_id;

    INSERT INTO orders (o_w_id, o_d_id, o_id, o_c_id, o_entry_d, o_ol_cnt, o_all_local) -- only 4.2
    VALUES (no_w_id, no_d_id, no_d_next_o_id, no_c_id, `timestamp`, no_o_ol_cnt, 0); -- only 4.2
    INSERT INTO new_order (no_w_id, no_d_id, no_o_id) VALUES (no_w_id, no_d_id, no_d_next_o_id); -- only 4.2

    -- One in 99, not in 100: the ratio of TPM to NOPM depends on it.
    SET doomed = RAND() * 99 < 1;

    WHILE line_number <= no_o_ol_cnt DO
        SET item_id = IF(doomed AND line_number = no_o_ol_cnt, 100001, 1 + FLOOR(RAND() * 100000));
        SET ordered = 1 + FLOOR(RAND() * 10);
        SET supplier = no_w_id;
        IF RAND() * 100 < 1 THEN
            SET all_local = 0;
            -- Any warehouse but home, which is left when there is only one.
            SET supplier = 1 + MOD(no_w_id + FLOOR(RAND() * (no_max_w_id - 1)), no_max_w_id);
        END IF;

        SELECT i_price, i_name, i_data INTO price, item_name, item_data FROM item WHERE i_id = item_id;

        SELECT s_quantity, s_data,
               s_dist_01, s_dist_02, s_dist_03, s_dist_04, s_dist_05,
               s_dist_06, s_dist_07, s_dist_08, s_dist_09, s_dist_10
          INTO in_stock, stock_data, info1, info2, info3, info4, info5, info6, info7, info8, info9, info10
          FROM stock
         WHERE s_w_id = supplier AND s_i_id = item_id;

        SET in_stock = in_stock - ordered + IF(in_stock > ordered, 0, 91);
        UPDATE stock SET s_quantity = in_stock WHERE s_w_id = supplier AND s_i_id = item_id;

        SET amount = ROUND(ordered * price * (1 + no_w_tax + no_d_tax) * (1 - no_c_discount), 2);
        INSERT INTO order_line
            (ol_w_id, ol_d_id, ol_o_id, ol_number, ol_i_id, ol_supply_w_id, ol_quantity, ol_amount, ol_dist_info)
        VALUES (no_w_id, no_d_id, no_d_next_o_id, line_number, item_id, supplier, ordered, amount,
                ELT(no_d_id, info1, info2, info3, info4, info5, info6, info7, info8, info9, info10));

        SET line_number = line_number + 1;
    END WHILE;

    INSERT INTO orders (o_w_id, o_d_id, o_id, o_c_id, o_entry_d, o_ol_cnt, o_all_local) -- only 6.0
    VALUES (no_w_id, no_d_id, no_d_next_o_id, no_c_id, `timestamp`, no_o_ol_cnt, all_local); -- only 6.0
    INSERT INTO new_order (no_w_id, no_d_id, no_o_id) VALUES (no_w_id, no_d_id, no_d_next_o_id); -- only 6.0

    COMMIT;
END
