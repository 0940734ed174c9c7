-- On partition columns, data columns and both.
SELECT count(*), sum(id) FROM orders WHERE year = 2023 AND month = 12;
SELECT count(*), sum(id) FROM orders WHERE (year = 2023 AND month = 12) OR (year = 2024 AND month = 1);
SELECT count(*), sum(id) FROM orders WHERE month = 1 OR (month = 2 AND quantity = 3);
SELECT count(*), sum(id) FROM orders WHERE year * 100 + month BETWEEN 202312 AND 202402;
SELECT count(*), sum(id) FROM orders WHERE NOT (month IN (1, 11)) AND CAST(month AS VARCHAR) NOT LIKE '1%';
SELECT count(*), sum(id) FROM orders WHERE month > 1.5 AND month < 3000000000;
SELECT * FROM keyed WHERE x IS NULL OR x <> 1;
SELECT * FROM keyed WHERE x NOT IN (1, NULL);
SELECT * FROM keyed WHERE x IS DISTINCT FROM 2;
SELECT id FROM orders WHERE id BETWEEN 4090 AND 4100 OR id IN (0, 8999, 9000);
SELECT count(*) FROM orders WHERE price = 12.21 OR price > 99.505 OR price IN (1, 0.37);
SELECT count(*) FROM orders WHERE wide >= 80000000000000000008000;
SELECT count(*) FROM orders WHERE status <> 'paid' AND customer IS NOT NULL AND NOT weight < 0;
SELECT count(*) FROM orders WHERE quantity < 100000 AND quantity <> 2.5;
SELECT id FROM customers WHERE name LIKE '_nn1%' OR name > 'Zz' OR name LIKE '%😀_';
SELECT id FROM customers WHERE active AND country IS NULL;
SELECT count(*) FROM orders WHERE NULL;

-- NaN equals itself and is greatest.
-- row: 1
-- row: 2
-- row: 8
SELECT id FROM doubles WHERE d > 1e308;
-- row: 7
SELECT count(*) FROM doubles WHERE d = d;
-- row: 2
SELECT count(*) FROM doubles WHERE d = 0;

-- Text is cast to what it is compared with, exactly.
SELECT count(*) FROM orders WHERE day >= '2024-02-28' AND seen < '2024-02-01 10:00:00.5' AND month = '03';
-- row: 0 | 4 | 2
SELECT count(*) FILTER (WHERE x = '1.5'), count(*) FILTER (WHERE x > '1.5'), count(*) FILTER (WHERE x = '1.0') FROM a;
-- row: '02'
-- row: '1.5'
SELECT s FROM (VALUES ('01'), ('02'), ('1.5')) v(s) WHERE s > 1;
-- row: false | true
SELECT DATE '2024-01-01' = '2024-01-01 10:00:00', DATE '2024-01-01' < '2024-01-01 10:00:00';
-- error: INVALID_CAST: .*March
SELECT * FROM (VALUES ('March')) v(s) WHERE s > DATE '2024-01-01';
-- error: INVALID_CAST: .*'abc'
SELECT * FROM a WHERE x = 'abc';

-- A condition guards those after it, and those above it.
SELECT * FROM a WHERE x <> 0 AND 4 / x > 1;
SELECT * FROM (SELECT * FROM keyed WHERE x <> 0) WHERE 4 / x > 1;
SELECT * FROM (SELECT * FROM a WHERE x <> 0) WHERE 4 / x > 1;

-- A random value is computed once for each row.
-- row: 0
SELECT count(*) FROM (SELECT random() AS r FROM range(1000)) WHERE r <> r;
-- row: 0
SELECT count(*) FILTER (WHERE r >= 0.5) FROM (SELECT random() AS r FROM range(1000)) WHERE r < 0.5;
-- row: true
SELECT random() BETWEEN 0 AND 1;

-- error: TYPE_MISMATCH: Line 1, column 23: A condition must be BOOLEAN, not INTEGER
SELECT * FROM a WHERE x;
-- error: TYPE_MISMATCH: .*Cannot compare DATE with INTEGER
SELECT * FROM orders WHERE day = 1;

-- Text compares exactly with numbers, however many digits it has.
-- row: '1.00000000000000000001' | false | true | false
-- row: '0.99999999999999999999' | false | false | true
-- row: ' 1.000 ' | true | false | false
-- row: '10e-1' | true | false | false
-- row: '1e999999999' | false | true | false
-- row: '-100000000000000000000000000000000000000000' | false | false | true
SELECT s, s = 1, s > 1, s < 1 FROM (VALUES '1.00000000000000000001', '0.99999999999999999999', ' 1.000 ', '10e-1', '1e999999999',
    '-100000000000000000000000000000000000000000') v(s);
-- row: true | true | true | true | true | false
SELECT '1e-999999999' > 0, '-1e-30' < 0, '-0.0000' = 0, '12345678901234567890123' = 12345678901234567890123,
    '9223372036854775807.01' > 9223372036854775807, '1.5001' IN (1.50, 2);
-- row: 8999
SELECT count(*) FROM orders WHERE wide > CAST(id AS VARCHAR);
-- row: 2
SELECT count(*) FROM a JOIN (VALUES '01', '2.04', '2.96') v(s) ON s = x;

-- Rows are ordered by their first fields that differ.
SELECT count(*) FROM orders WHERE (year, month, id) > (2023, 12, 5000);
SELECT count(*) FROM orders WHERE (year, month) BETWEEN (2023, 12) AND (2024, 2);
SELECT x, y, (x, y) <= (1, 1), (x, y) < (1, 1) FROM a WHERE x + y IS NOT NULL;
