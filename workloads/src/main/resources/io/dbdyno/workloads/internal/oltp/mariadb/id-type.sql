-- With auto-inc, and without.
INTEGER AUTO_INCREMENT;
INTEGER;
