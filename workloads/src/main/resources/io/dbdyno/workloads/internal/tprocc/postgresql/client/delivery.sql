-- In the order in which SqlDelivery takes them.
SELECT no_o_id FROM new_order WHERE no_w_id = ? AND no_d_id = ? ORDER BY no_o_id LIMIT 1;

DELETE FROM new_order WHERE no_w_id = ? AND no_d_id = ? AND no_o_id = ?;

SELECT o_c_id FROM orders WHERE o_w_id = ? AND o_d_id = ? AND o_id = ?;

UPDATE orders SET o_carrier_id = ? WHERE o_w_id = ? AND o_d_id = ? AND o_id = ?;

UPDATE order_line SET ol_delivery_d = ?::timestamp WHERE ol_w_id = ? AND ol_d_id = ? AND ol_o_id = ?;

SELECT COALESCE(SUM(ol_amount), 0) FROM order_line WHERE ol_w_id = ? AND ol_d_id = ? AND ol_o_id = ?;

UPDATE customer SET c_balance = c_balance + ? WHERE c_w_id = ? AND c_d_id = ? AND c_id = ?;
