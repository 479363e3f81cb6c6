-- By default, and with secondary.
PRIMARY KEY (id);
KEY xid (id);
