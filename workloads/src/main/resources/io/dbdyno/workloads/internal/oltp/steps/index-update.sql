UPDATE ${table} SET k=k+1 WHERE id=?;
