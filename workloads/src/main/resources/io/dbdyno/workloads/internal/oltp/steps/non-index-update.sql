UPDATE ${table} SET c=? WHERE id=?;
