CREATE TABLE ${table} (
  id ${id} NOT NULL,
  k INTEGER DEFAULT 0 NOT NULL,
  c CHAR(120) DEFAULT '' NOT NULL,
  pad CHAR(60) DEFAULT '' NOT NULL,
  ${key}
) ENGINE = ${engine} COMMENT = ${comment};
