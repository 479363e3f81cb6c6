-- One transaction, so that no table is ever without its mark.
BEGIN;
CREATE TABLE ${table} (
  id ${id} NOT NULL,
  k INTEGER DEFAULT 0 NOT NULL,
  c CHAR(120) DEFAULT '' NOT NULL,
  pad CHAR(60) DEFAULT '' NOT NULL
);
COMMENT ON TABLE ${table} IS ${comment};
COMMIT;
