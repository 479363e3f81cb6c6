-- The two queries are each repeated for the ten districts, joined by UNION ALL.

SELECT no_d_id, no_o_id
  FROM (SELECT no_d_id, no_o_id
          FROM new_order
         WHERE no_w_id = ? AND no_d_id = ?
         ORDER BY no_o_id
         LIMIT 1
           FOR UPDATE) AS oldest;

-- The order id is NULL for a district that is skipped.
SELECT o_d_id, o_c_id, ol_amount
  FROM (SELECT o_d_id, o_c_id, ol_amount
          FROM orders JOIN order_line ON ol_w_id = o_w_id AND ol_d_id = o_d_id AND ol_o_id = o_id
         WHERE o_w_id = ? AND o_d_id = ? AND o_id = ?
           FOR UPDATE) AS billed;

DELETE FROM new_order WHERE no_w_id = ? AND no_d_id = ? AND no_o_id = ?;

UPDATE orders SET o_carrier_id = ? WHERE o_w_id = ? AND o_d_id = ? AND o_id = ?;

UPDATE order_line SET ol_delivery_d = LOCALTIMESTAMP(0) WHERE ol_w_id = ? AND ol_d_id = ? AND ol_o_id = ?;

UPDATE customer
   SET c_balance = c_balance + ?, c_delivery_cnt = c_delivery_cnt + 1
 WHERE c_w_id = ? AND c_d_id = ? AND c_id = ?;
