SELECT c FROM ${table} WHERE id=?;
