SELECT GROUP_CONCAT(role_name ORDER BY role_name SEPARATOR ', ')
FROM information_schema.applicable_roles
WHERE CURRENT_ROLE() = 'NONE'
