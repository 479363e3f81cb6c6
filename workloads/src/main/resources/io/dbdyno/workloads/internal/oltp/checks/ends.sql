SELECT MIN(id), MAX(id) FROM ${table};
