-- With auto-inc, and without.
SERIAL;
INTEGER;
