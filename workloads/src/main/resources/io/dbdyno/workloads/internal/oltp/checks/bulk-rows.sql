SELECT COUNT(*) FROM ${table} WHERE id > ${id} AND k = id;
