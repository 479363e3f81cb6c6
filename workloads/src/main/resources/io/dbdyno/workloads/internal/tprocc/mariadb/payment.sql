CREATE PROCEDURE PAYMENT (
    p_w_id              INT,
    p_d_id              INT,
    p_c_w_id            INT,
    p_c_d_id            INT,
    INOUT p_c_id        INT,
    byname              INT,
    p_h_amount          DECIMAL(6, 2),
    INOUT p_c_last      VARCHAR(16) CHARACTER SET latin1,
    OUT p_w_street_1    VARCHAR(20) CHARACTER SET latin1,
    OUT p_w_street_2    VARCHAR(20) CHARACTER SET latin1,
    OUT p_w_city        VARCHAR(20) CHARACTER SET latin1,
    OUT p_w_state       CHAR(2) CHARACTER SET latin1,
    OUT p_w_zip         CHAR(9) CHARACTER SET latin1,
    OUT p_d_street_1    VARCHAR(20) CHARACTER SET latin1,
    OUT p_d_street_2    VARCHAR(20) CHARACTER SET latin1,
    OUT p_d_city        VARCHAR(20) CHARACTER SET latin1,
    OUT p_d_state       CHAR(2) CHARACTER SET latin1,
    OUT p_d_zip         CHAR(9) CHARACTER SET latin1,
    OUT p_c_first       VARCHAR(16) CHARACTER SET latin1,
    OUT p_c_middle      CHAR(2) CHARACTER SET latin1,
    OUT p_c_street_1    VARCHAR(20) CHARACTER SET latin1,
    OUT p_c_street_2    VARCHAR(20) CHARACTER SET latin1,
    OUT p_c_city        VARCHAR(20) CHARACTER SET latin1,
    OUT p_c_state       CHAR(2) CHARACTER SET latin1,
    OUT p_c_zip         CHAR(9) CHARACTER SET latin1,
    OUT p_c_phone       CHAR(16) CHARACTER SET latin1,
    OUT p_c_since       DATETIME,
    INOUT p_c_credit    CHAR(2) CHARACTER SET latin1,
    OUT p_c_credit_lim  DECIMAL(12, 2),
    OUT p_c_discount    DECIMAL(4, 4),
    INOUT p_c_balance   DECIMAL(12, 2),
    OUT p_c_data        VARCHAR(500) CHARACTER SET latin1,
    `timestamp`         DATETIME)
COMMENT ${comment}
BEGIN
    DECLARE to_fetch INT;
    DECLARE warehouse_name, district_name VARCHAR(10) CHARACTER SET latin1;
    DECLARE paid_at VARCHAR(24) CHARACTER SET latin1;
    DECLARE remark VARCHAR(500) CHARACTER SET latin1;
    DECLARE namesakes CURSOR FOR
        SELECT c_id, c_first, c_middle, c_street_1, c_street_2, c_city, c_state, c_zip,
               c_phone, c_since, c_credit, c_credit_lim, c_discount, c_balance
          FROM customer
         WHERE c_w_id = p_c_w_id AND c_d_id = p_c_d_id AND c_last = p_c_last
         ORDER BY c_first;
    DECLARE EXIT HANDLER FOR SQLSTATE '23000' BEGIN ROLLBACK; RESIGNAL; END;
    DECLARE CONTINUE HANDLER FOR NOT FOUND BEGIN END;

    START TRANSACTION;

    UPDATE warehouse SET w_ytd = w_ytd + p_h_amount WHERE w_id = p_w_id;
    SELECT w_name, w_street_1, w_street_2, w_city, w_state, w_zip
      INTO warehouse_name, p_w_street_1, p_w_street_2, p_w_city, p_w_state, p_w_zip
      FROM warehouse
     WHERE w_id = p_w_id;

    UPDATE district SET d_ytd = d_ytd + p_h_amount WHERE d_w_id = p_w_id AND d_id = p_d_id;
    SELECT d_name, d_street_1, d_street_2, d_city, d_state, d_zip
      INTO district_name, p_d_street_1, p_d_street_2, p_d_city, p_d_state, p_d_zip
      FROM district
     WHERE d_w_id = p_w_id AND d_id = p_d_id;

    IF byname = 1 THEN
        SELECT COUNT(c_id) INTO to_fetch
          FROM customer
         WHERE c_w_id = p_c_w_id AND c_d_id = p_c_d_id AND c_last = p_c_last;
        -- One past the middle, where TPC-C takes the middle.
        SET to_fetch = LEAST(to_fetch, (to_fetch + 1) DIV 2 + 1);
        OPEN namesakes;
        WHILE to_fetch > 0 DO
            FETCH namesakes
             INTO p_c_id, p_c_first, p_c_middle, p_c_street_1, p_c_street_2, p_c_city, p_c_state, p_c_zip,
                  p_c_phone, p_c_since, p_c_credit, p_c_credit_lim, p_c_discount, p_c_balance;
            SET to_fetch = to_fetch - 1;
        END WHILE;
        CLOSE namesakes;
    ELSE
        SELECT c_last, c_first, c_middle, c_street_1, c_street_2, c_city, c_state, c_zip,
               c_phone, c_since, c_credit, c_credit_lim, c_discount, c_balance
          INTO p_c_last, p_c_first, p_c_middle, p_c_street_1, p_c_street_2, p_c_city, p_c_state, p_c_zip,
               p_c_phone, p_c_since, p_c_credit, p_c_credit_lim, p_c_discount, p_c_balance
          FROM customer
         WHERE c_w_id = p_c_w_id AND c_d_id = p_c_d_id AND c_id = p_c_id;
    END IF;

    -- Added, where TPC-C subtracts.
    SET p_c_balance = p_c_balance + p_h_amount;
    SET paid_at = CONCAT(warehouse_name, ' ', district_name);

    IF p_c_credit = 'BC' THEN
        SELECT c_data INTO p_c_data
          FROM customer
         WHERE c_w_id = p_c_w_id AND c_d_id = p_c_d_id AND c_id = p_c_id;
        SET remark = CONCAT(
            CONCAT_WS(' ', p_c_id, p_c_d_id, p_c_w_id, p_d_id, p_w_id, FORMAT(p_h_amount, 2)), `timestamp`, paid_at);
        SET remark = LEFT(CONCAT(remark, p_c_data), 500 - CHAR_LENGTH(remark));
        UPDATE customer SET c_balance = p_c_balance, c_data = remark
         WHERE c_w_id = p_c_w_id AND c_d_id = p_c_d_id AND c_id = p_c_id;
    ELSE
        UPDATE customer SET c_balance = p_c_balance
         WHERE c_w_id = p_c_w_id AND c_d_id = p_c_d_id AND c_id = p_c_id;
    END IF;

    INSERT INTO history (h_c_w_id, h_c_d_id, h_c_id, h_w_id, h_d_id, h_date, h_amount, h_data)
    VALUES (p_c_w_id, p_c_d_id, p_c_id, p_w_id, p_d_id, `timestamp`, p_h_amount, paid_at);

    COMMIT;
END
