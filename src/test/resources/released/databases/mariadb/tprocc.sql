/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `customer` (
  `c_id` int(11) NOT NULL,
  `c_d_id` int(11) NOT NULL,
  `c_w_id` int(11) NOT NULL,
  `c_first` varchar(16) DEFAULT NULL,
  `c_middle` char(2) DEFAULT NULL,
  `c_last` varchar(16) DEFAULT NULL,
  `c_street_1` varchar(20) DEFAULT NULL,
  `c_street_2` varchar(20) DEFAULT NULL,
  `c_city` varchar(20) DEFAULT NULL,
  `c_state` char(2) DEFAULT NULL,
  `c_zip` char(9) DEFAULT NULL,
  `c_phone` char(16) DEFAULT NULL,
  `c_since` datetime DEFAULT NULL,
  `c_credit` char(2) DEFAULT NULL,
  `c_credit_lim` decimal(12,2) DEFAULT NULL,
  `c_discount` decimal(4,4) DEFAULT NULL,
  `c_balance` decimal(12,2) DEFAULT NULL,
  `c_ytd_payment` decimal(12,2) DEFAULT NULL,
  `c_payment_cnt` int(11) DEFAULT NULL,
  `c_delivery_cnt` int(11) DEFAULT NULL,
  `c_data` varchar(500) DEFAULT NULL,
  PRIMARY KEY (`c_w_id`,`c_d_id`,`c_id`),
  KEY `c_w_id` (`c_w_id`,`c_d_id`,`c_last`,`c_first`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_bin COMMENT='dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `district` (
  `d_id` int(11) NOT NULL,
  `d_w_id` int(11) NOT NULL,
  `d_ytd` decimal(18,2) DEFAULT NULL,
  `d_tax` decimal(4,4) DEFAULT NULL,
  `d_next_o_id` int(11) DEFAULT NULL,
  `d_name` varchar(10) DEFAULT NULL,
  `d_street_1` varchar(20) DEFAULT NULL,
  `d_street_2` varchar(20) DEFAULT NULL,
  `d_city` varchar(20) DEFAULT NULL,
  `d_state` char(2) DEFAULT NULL,
  `d_zip` char(9) DEFAULT NULL,
  PRIMARY KEY (`d_w_id`,`d_id`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_bin COMMENT='dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `history` (
  `h_c_id` int(11) DEFAULT NULL,
  `h_c_d_id` int(11) DEFAULT NULL,
  `h_c_w_id` int(11) DEFAULT NULL,
  `h_d_id` int(11) DEFAULT NULL,
  `h_w_id` int(11) DEFAULT NULL,
  `h_date` datetime DEFAULT NULL,
  `h_amount` decimal(6,2) DEFAULT NULL,
  `h_data` varchar(24) DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_bin COMMENT='dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `item` (
  `i_id` int(11) NOT NULL,
  `i_im_id` int(11) DEFAULT NULL,
  `i_name` varchar(24) DEFAULT NULL,
  `i_price` decimal(5,2) DEFAULT NULL,
  `i_data` varchar(50) DEFAULT NULL,
  PRIMARY KEY (`i_id`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_bin COMMENT='dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `new_order` (
  `no_w_id` int(11) NOT NULL,
  `no_d_id` int(11) NOT NULL,
  `no_o_id` int(11) NOT NULL,
  PRIMARY KEY (`no_w_id`,`no_d_id`,`no_o_id`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_bin COMMENT='dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `order_line` (
  `ol_w_id` int(11) NOT NULL,
  `ol_d_id` int(11) NOT NULL,
  `ol_o_id` int(11) NOT NULL,
  `ol_number` int(11) NOT NULL,
  `ol_i_id` int(11) DEFAULT NULL,
  `ol_delivery_d` datetime DEFAULT NULL,
  `ol_amount` int(11) DEFAULT NULL,
  `ol_supply_w_id` int(11) DEFAULT NULL,
  `ol_quantity` int(11) DEFAULT NULL,
  `ol_dist_info` char(24) DEFAULT NULL,
  PRIMARY KEY (`ol_w_id`,`ol_d_id`,`ol_o_id`,`ol_number`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_bin COMMENT='dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `orders` (
  `o_id` int(11) NOT NULL,
  `o_w_id` int(11) NOT NULL,
  `o_d_id` int(11) NOT NULL,
  `o_c_id` int(11) DEFAULT NULL,
  `o_carrier_id` int(11) DEFAULT NULL,
  `o_ol_cnt` int(11) DEFAULT NULL,
  `o_all_local` int(11) DEFAULT NULL,
  `o_entry_d` datetime DEFAULT NULL,
  PRIMARY KEY (`o_w_id`,`o_d_id`,`o_id`),
  KEY `o_w_id` (`o_w_id`,`o_d_id`,`o_c_id`,`o_id`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_bin COMMENT='dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `stock` (
  `s_i_id` int(11) NOT NULL,
  `s_w_id` int(11) NOT NULL,
  `s_quantity` int(11) DEFAULT NULL,
  `s_dist_01` char(24) DEFAULT NULL,
  `s_dist_02` char(24) DEFAULT NULL,
  `s_dist_03` char(24) DEFAULT NULL,
  `s_dist_04` char(24) DEFAULT NULL,
  `s_dist_05` char(24) DEFAULT NULL,
  `s_dist_06` char(24) DEFAULT NULL,
  `s_dist_07` char(24) DEFAULT NULL,
  `s_dist_08` char(24) DEFAULT NULL,
  `s_dist_09` char(24) DEFAULT NULL,
  `s_dist_10` char(24) DEFAULT NULL,
  `s_ytd` bigint(20) DEFAULT NULL,
  `s_order_cnt` int(11) DEFAULT NULL,
  `s_remote_cnt` int(11) DEFAULT NULL,
  `s_data` varchar(50) DEFAULT NULL,
  PRIMARY KEY (`s_w_id`,`s_i_id`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_bin COMMENT='dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `warehouse` (
  `w_id` int(11) NOT NULL,
  `w_ytd` decimal(18,2) DEFAULT NULL,
  `w_tax` decimal(4,4) DEFAULT NULL,
  `w_name` varchar(10) DEFAULT NULL,
  `w_street_1` varchar(20) DEFAULT NULL,
  `w_street_2` varchar(20) DEFAULT NULL,
  `w_city` varchar(20) DEFAULT NULL,
  `w_state` char(2) DEFAULT NULL,
  `w_zip` char(9) DEFAULT NULL,
  PRIMARY KEY (`w_id`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_bin COMMENT='dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete';
/*!40101 SET character_set_client = @saved_cs_client */;
/*!50003 SET @saved_sql_mode       = @@sql_mode */ ;
/*!50003 SET sql_mode              = 'STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION' */ ;
/*!50003 SET @saved_cs_client      = @@character_set_client */ ;
/*!50003 SET @saved_cs_results     = @@character_set_results */ ;
/*!50003 SET @saved_col_connection = @@collation_connection */ ;
/*!50003 SET character_set_client  = utf8mb4 */ ;
/*!50003 SET character_set_results = utf8mb4 */ ;
/*!50003 SET collation_connection  = utf8mb4_general_ci */ ;
CREATE PROCEDURE `DELIVERY`(
    d_w_id          INT,
    d_o_carrier_id  INT,
    `timestamp`     DATETIME)
    COMMENT 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete'
BEGIN
    DECLARE district_id INT DEFAULT 1;
    DECLARE order_id, customer_id INT;
    DECLARE total DECIMAL(12, 2);
    DECLARE EXIT HANDLER FOR SQLSTATE '23000' BEGIN ROLLBACK; RESIGNAL; END;
    -- An empty district is not skipped: it goes on with the order id of the district before it.
    DECLARE CONTINUE HANDLER FOR NOT FOUND BEGIN END;

    START TRANSACTION;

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

        SET district_id = district_id + 1;
    END WHILE;

    COMMIT;
END
;
/*!50003 SET sql_mode              = @saved_sql_mode */ ;
/*!50003 SET character_set_client  = @saved_cs_client */ ;
/*!50003 SET character_set_results = @saved_cs_results */ ;
/*!50003 SET collation_connection  = @saved_col_connection */ ;
/*!50003 SET @saved_sql_mode       = @@sql_mode */ ;
/*!50003 SET sql_mode              = 'STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION' */ ;
/*!50003 SET @saved_cs_client      = @@character_set_client */ ;
/*!50003 SET @saved_cs_results     = @@character_set_results */ ;
/*!50003 SET @saved_col_connection = @@collation_connection */ ;
/*!50003 SET character_set_client  = utf8mb4 */ ;
/*!50003 SET character_set_results = utf8mb4 */ ;
/*!50003 SET collation_connection  = utf8mb4_general_ci */ ;
CREATE PROCEDURE `NEWORD`(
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
    COMMENT 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete'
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

    INSERT INTO orders (o_w_id, o_d_id, o_id, o_c_id, o_entry_d, o_ol_cnt, o_all_local)
    VALUES (no_w_id, no_d_id, no_d_next_o_id, no_c_id, `timestamp`, no_o_ol_cnt, all_local);
    INSERT INTO new_order (no_w_id, no_d_id, no_o_id) VALUES (no_w_id, no_d_id, no_d_next_o_id);

    COMMIT;
END
;
/*!50003 SET sql_mode              = @saved_sql_mode */ ;
/*!50003 SET character_set_client  = @saved_cs_client */ ;
/*!50003 SET character_set_results = @saved_cs_results */ ;
/*!50003 SET collation_connection  = @saved_col_connection */ ;
/*!50003 SET @saved_sql_mode       = @@sql_mode */ ;
/*!50003 SET sql_mode              = 'STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION' */ ;
/*!50003 SET @saved_cs_client      = @@character_set_client */ ;
/*!50003 SET @saved_cs_results     = @@character_set_results */ ;
/*!50003 SET @saved_col_connection = @@collation_connection */ ;
/*!50003 SET character_set_client  = utf8mb4 */ ;
/*!50003 SET character_set_results = utf8mb4 */ ;
/*!50003 SET collation_connection  = utf8mb4_general_ci */ ;
CREATE PROCEDURE `OSTAT`(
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
    COMMENT 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete'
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

    START TRANSACTION;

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

    COMMIT;
END
;
/*!50003 SET sql_mode              = @saved_sql_mode */ ;
/*!50003 SET character_set_client  = @saved_cs_client */ ;
/*!50003 SET character_set_results = @saved_cs_results */ ;
/*!50003 SET collation_connection  = @saved_col_connection */ ;
/*!50003 SET @saved_sql_mode       = @@sql_mode */ ;
/*!50003 SET sql_mode              = 'STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION' */ ;
/*!50003 SET @saved_cs_client      = @@character_set_client */ ;
/*!50003 SET @saved_cs_results     = @@character_set_results */ ;
/*!50003 SET @saved_col_connection = @@collation_connection */ ;
/*!50003 SET character_set_client  = utf8mb4 */ ;
/*!50003 SET character_set_results = utf8mb4 */ ;
/*!50003 SET collation_connection  = utf8mb4_general_ci */ ;
CREATE PROCEDURE `PAYMENT`(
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
    COMMENT 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete'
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
;
/*!50003 SET sql_mode              = @saved_sql_mode */ ;
/*!50003 SET character_set_client  = @saved_cs_client */ ;
/*!50003 SET character_set_results = @saved_cs_results */ ;
/*!50003 SET collation_connection  = @saved_col_connection */ ;
/*!50003 SET @saved_sql_mode       = @@sql_mode */ ;
/*!50003 SET sql_mode              = 'STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION' */ ;
/*!50003 SET @saved_cs_client      = @@character_set_client */ ;
/*!50003 SET @saved_cs_results     = @@character_set_results */ ;
/*!50003 SET @saved_col_connection = @@collation_connection */ ;
/*!50003 SET character_set_client  = utf8mb4 */ ;
/*!50003 SET character_set_results = utf8mb4 */ ;
/*!50003 SET collation_connection  = utf8mb4_general_ci */ ;
CREATE PROCEDURE `SLEV`(
    st_w_id          INT,
    st_d_id          INT,
    threshold        INT,
    OUT stock_count  INT)
    COMMENT 'dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete'
BEGIN
    DECLARE next_order INT;
    DECLARE EXIT HANDLER FOR NOT FOUND ROLLBACK;
    DECLARE EXIT HANDLER FOR SQLSTATE '23000' BEGIN ROLLBACK; RESIGNAL; END;

    START TRANSACTION;

    SELECT d_next_o_id INTO next_order FROM district WHERE d_w_id = st_w_id AND d_id = st_d_id;

    SELECT COUNT(DISTINCT s_i_id) INTO stock_count
      FROM order_line JOIN stock ON s_w_id = st_w_id AND s_i_id = ol_i_id
     WHERE ol_w_id = st_w_id AND ol_d_id = st_d_id
       AND ol_o_id >= next_order - 20 AND ol_o_id < next_order
       AND s_quantity < threshold;

    COMMIT;
END
;
/*!50003 SET sql_mode              = @saved_sql_mode */ ;
/*!50003 SET character_set_client  = @saved_cs_client */ ;
/*!50003 SET character_set_results = @saved_cs_results */ ;
/*!50003 SET collation_connection  = @saved_col_connection */ ;
