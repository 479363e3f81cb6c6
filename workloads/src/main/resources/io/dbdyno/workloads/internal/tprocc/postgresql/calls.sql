-- In the order in which PostgresCalls takes them. An output takes NULL. A prepared call drops the quotes around an input.
CALL neword(?, ?, ?, ?, ?, NULL, NULL, NULL, NULL, NULL, 0, '?'::timestamp);

CALL payment(?, ?, ?, ?, ?, ?, '0', '?', ?,
NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, '?'::timestamp);

CALL delivery(?, ?, '?'::timestamp);

CALL slev(?, ?, ?, NULL);

CALL ostat(?, ?, ?, ?, '?', NULL, NULL, NULL, NULL, NULL, NULL, '');
