ALTER TABLE ${table} ADD INDEX k_${number} (k);
