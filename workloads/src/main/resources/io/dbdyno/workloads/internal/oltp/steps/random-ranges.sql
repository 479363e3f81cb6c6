SELECT count(k) FROM ${table} WHERE ${ranges};
