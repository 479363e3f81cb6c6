CREATE INDEX xid_${number} ON ${table} (id);
