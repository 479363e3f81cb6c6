-- SLEV changes nothing. It commits from HammerDB 4.5 on, and not before.
SHOW SESSION STATUS LIKE 'Com_commit';
CALL SLEV(1, 1, 10, @stock_count);
SHOW SESSION STATUS LIKE 'Com_commit';
