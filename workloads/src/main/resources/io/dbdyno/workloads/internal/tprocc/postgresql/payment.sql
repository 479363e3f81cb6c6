CREATE PROCEDURE payment (
    p_w_id                int,
    p_d_id                int,
    p_c_w_id              int,
    p_c_d_id              int,
    byname                int,
    p_h_amount            numeric,
    INOUT p_c_credit      char,
    INOUT p_c_last        varchar,
    INOUT p_c_id          int,
    INOUT p_w_street_1    varchar,
    INOUT p_w_street_2    varchar,
    INOUT p_w_city        varchar,
    INOUT p_w_state       char,
    INOUT p_w_zip         char,
    INOUT p_d_street_1    varchar,
    INOUT p_d_street_2    varchar,
    INOUT p_d_city        varchar,
    INOUT p_d_state       char,
    INOUT p_d_zip         char,
    INOUT p_c_first       varchar,
    INOUT p_c_middle      char,
    INOUT p_c_street_1    varchar,
    INOUT p_c_street_2    varchar,
    INOUT p_c_city        varchar,
    INOUT p_c_state       char,
    INOUT p_c_zip         char,
    INOUT p_c_phone       char,
    INOUT p_c_since       timestamp,
    INOUT p_c_credit_lim  numeric,
    INOUT p_c_discount    numeric,
    INOUT p_c_balance     numeric,
    INOUT p_c_data        varchar,
    paid                  timestamp)
LANGUAGE plpgsql AS $$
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
$$
