SELECT 'FOREIGN_KEY',
       IF(HEX(constraint_schema) = HEX(unique_constraint_schema), table_name, CONCAT(constraint_schema, '.', table_name)),
       referenced_table_name,
       '',
       delete_rule NOT IN ('RESTRICT', 'NO ACTION') OR update_rule NOT IN ('RESTRICT', 'NO ACTION')
FROM information_schema.referential_constraints
-- This view matches a database's name in any letter case, and the server may not.
WHERE LOWER(unique_constraint_schema) = LOWER(DATABASE())
  AND (@@lower_case_table_names > 0 OR HEX(unique_constraint_schema) = HEX(DATABASE()))
