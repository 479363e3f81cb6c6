SELECT id, k, c, pad FROM ${table} WHERE k IN (${points});
