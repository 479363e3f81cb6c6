DROP USER 'root'@'localhost';
