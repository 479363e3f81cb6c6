CREATE USER IF NOT EXISTS '${user}'@'%' IDENTIFIED WITH caching_sha2_password AS '${hash}';
ALTER USER '${user}'@'%' IDENTIFIED WITH caching_sha2_password AS '${hash}';
GRANT ALL PRIVILEGES ON *.* TO '${user}'@'%' WITH GRANT OPTION;
