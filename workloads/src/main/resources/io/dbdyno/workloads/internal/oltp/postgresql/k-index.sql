CREATE INDEX k_${number} ON ${table} (k);
