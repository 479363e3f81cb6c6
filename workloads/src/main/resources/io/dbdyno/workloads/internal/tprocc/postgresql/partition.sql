CREATE TABLE ol_${number} PARTITION OF order_line FOR VALUES WITH (MODULUS ${count}, REMAINDER ${number});
