-- In the order in which SqlOrderStatus and its SqlCustomers take them.
SELECT COUNT(c_id) FROM customer WHERE c_w_id = ? AND c_d_id = ? AND c_last = ?;

SELECT c_id, c_first, c_middle, c_balance
  FROM customer
 WHERE c_w_id = ? AND c_d_id = ? AND c_last = ?
 ORDER BY c_first;

SELECT c_id, c_last, c_first, c_middle, c_balance FROM customer WHERE c_w_id = ? AND c_d_id = ? AND c_id = ?;

SELECT o_id, o_entry_d, o_carrier_id
  FROM orders
 WHERE o_w_id = ? AND o_d_id = ? AND o_c_id = ?
 ORDER BY o_id DESC
 LIMIT 1;

SELECT ol_i_id, ol_supply_w_id, ol_quantity, ol_amount, ol_delivery_d
  FROM order_line
 WHERE ol_w_id = ? AND ol_d_id = ? AND ol_o_id = ?;
