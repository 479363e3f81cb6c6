INSERT INTO ${table} (id, k, c, pad) VALUES (0, ?, ?, ?);
