INSERT INTO ${table} (k, c, pad) VALUES (?, ?, ?);
