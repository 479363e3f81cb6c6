CREATE PROCEDURE SLEV (
    st_w_id          INT,
    st_d_id          INT,
    threshold        INT,
    OUT stock_count  INT)
COMMENT ${comment}
BEGIN
    DECLARE next_order INT;
    DECLARE EXIT HANDLER FOR NOT FOUND ROLLBACK;
    DECLARE EXIT HANDLER FOR SQLSTATE '23000' BEGIN ROLLBACK; RESIGNAL; END;

    START TRANSACTION; -- only 6.0

    SELECT d_next_o_id INTO next_order FROM district WHERE d_w_id = st_w_id AND d_id = st_d_id;

    SELECT COUNT(DISTINCT s_i_id) INTO stock_count
      FROM order_line JOIN stock ON s_w_id = st_w_id AND s_i_id = ol_i_id
     WHERE ol_w_id = st_w_id AND ol_d_id = st_d_id
       AND ol_o_id >= next_order - 20 AND ol_o_id < next_order
       AND s_quantity < threshold;

    COMMIT; -- only 6.0
END
