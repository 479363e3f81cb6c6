SET @c_id = ?, @c_last = '?', @c_credit = 0, @c_balance = 0;
CALL PAYMENT(?, ?, ?, ?, @c_id, ?, ?, @c_last,
@w_street_1, @w_street_2, @w_city, @w_state, @w_zip, @d_street_1, @d_street_2, @d_city, @d_state, @d_zip,
@c_first, @c_middle, @c_street_1, @c_street_2, @c_city, @c_state, @c_zip, @c_phone, @c_since,
@c_credit, @c_credit_lim, @c_discount, @c_balance, @c_data, '?');
SELECT @c_id, @c_last,
@w_street_1, @w_street_2, @w_city, @w_state, @w_zip, @d_street_1, @d_street_2, @d_city, @d_state, @d_zip,
@c_first, @c_middle, @c_street_1, @c_street_2, @c_city, @c_state, @c_zip, @c_phone, @c_since,
@c_credit, @c_credit_lim, @c_discount, @c_balance, @c_data;
