SELECT COUNT(*), COUNT(${distinct} id), SUM(k), MAX(k) FROM ${table} WHERE ${ranges};
