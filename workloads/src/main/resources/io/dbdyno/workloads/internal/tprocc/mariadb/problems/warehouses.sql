SELECT COUNT(*) AS found, COALESCE(MAX(w_id), 0) AS highest FROM warehouse;
