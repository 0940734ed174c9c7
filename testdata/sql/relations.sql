-- Set operations take NULLs to be equal, and widen their columns.
SELECT * FROM a UNION ALL SELECT * FROM b;
SELECT * FROM a UNION SELECT * FROM b UNION SELECT NULL, 2.5;
SELECT x FROM a INTERSECT SELECT x FROM b;
SELECT * FROM a EXCEPT SELECT y, x FROM b;
SELECT x FROM a EXCEPT SELECT x FROM b UNION ALL SELECT 7 ORDER BY 1 DESC LIMIT 2;
SELECT a.x, b.x FROM a JOIN b ON a.y = b.y UNION SELECT 9, 9 ORDER BY 2, 1;
SELECT * FROM (SELECT 'k' AS source, x FROM keyed UNION ALL SELECT 'a', x FROM a) WHERE x = 2 AND source = 'k';
SELECT NULL UNION ALL SELECT DATE '2024-01-01';
-- error: TYPE_MISMATCH: .*INTEGER and VARCHAR
SELECT 1 UNION SELECT 'a';

WITH t AS (SELECT x FROM a), u(z) AS (SELECT x + 1 FROM t) SELECT * FROM t JOIN u ON x = z;
WITH a AS (SELECT x * 10 AS x FROM b) SELECT * FROM a, (WITH a AS (SELECT 1 AS one) SELECT * FROM a) c;
WITH t AS (SELECT * FROM keyed) SELECT * FROM t WHERE y = (SELECT max(y) FROM t u WHERE u.x = t.x);
WITH t AS (SELECT NULL AS n) SELECT n + 1 FROM t UNION ALL SELECT 2;

CREATE VIEW recent (n, m) AS SELECT id, CAST(month AS VARCHAR) FROM orders WHERE year = 2024;
SELECT count(*), min(n) FROM recent WHERE m = '2';
CREATE VIEW again AS SELECT * FROM recent;
-- error: recent refers to itself
CREATE OR REPLACE VIEW recent AS SELECT * FROM again;
DROP VIEW recent;
-- error: TABLE_NOT_FOUND: In the view again: .*'recent'
SELECT * FROM again;
-- error: two columns named 'x'
CREATE VIEW twice AS SELECT * FROM a, b;

VALUES (1, 'a'), (NULL, 'long'), (2.5, NULL);
SELECT * FROM (VALUES (1 + 1, NULL), (3, NULL)) v(n, nothing) WHERE nothing IS NULL OR nothing > n;
SELECT * FROM range(3), range(5, 7) r(i), range(10, 0, -4) s(j);
SELECT count(*), sum(range) FROM range(10000);
SELECT 1 WHERE 1 = 0;

SELECT count(*), min(day) FROM read_parquet('${lake}/orders/*/*/*.parquet') WHERE year = 2024 AND month < 3;
SELECT * FROM a LEFT JOIN read_parquet('${lake}/keyed/*/*') k ON a.y = k.y WHERE k.x IS NULL;
SELECT id FROM '${lake}/nested.parquet';
SELECT list[1] FROM '${lake}/nested.parquet';
-- row: 5
SELECT count(DISTINCT "$path") FROM keyed;
-- row: 0 | 0 | true
SELECT *, "$path" LIKE '%/keyed/x=0/%' FROM keyed WHERE x = 0;

-- error: COLUMN_NOT_FOUND: Line 2, column 7: There is no column 'nmae'. Did you mean 'name'\? There are: id, name, country, active
SELECT id FROM customers
WHERE nmae = 'Ann';
-- error: TABLE_NOT_FOUND: Line 1, column 15: .*'nowhere'
SELECT * FROM nowhere;
-- error: FROM has no table or alias 'c'
SELECT c.x FROM a;
-- error: 'x' is ambiguous
SELECT x FROM a, b;

-- duckdb: SELECT * FROM a;
SELECT * FROM "AwsDataCatalog"."default"."a";
-- error: TYPE_MISMATCH: Line 1, .*INTEGER and VARCHAR
SELECT x FROM a UNION ALL SELECT 'a';

-- A name that a subquery gives to two columns means neither.
SELECT *, y FROM (SELECT *, coalesce(x, 0) AS x FROM a);
-- error: INVALID_QUERY: .*'x' is ambiguous
WITH clean AS (SELECT *, coalesce(x, 0) AS x FROM a) SELECT sum(x) FROM clean;
-- error: INVALID_QUERY: .*'t.x' is ambiguous
SELECT 1 FROM (SELECT * FROM a, b) t JOIN keyed k ON t.x = k.x;
-- error: INVALID_QUERY: .*'y' is ambiguous
SELECT 1 FROM (SELECT * FROM a, b) ORDER BY y;

-- The database in a column's name must be that of the nearest table of the name.
-- duckdb: SELECT x, y FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.x = a.x);
SELECT default.a.x, AwsDataCatalog.default.a.y FROM a WHERE EXISTS (SELECT 1 FROM default.b WHERE default.b.x = default.a.x);
CREATE SCHEMA old;
CREATE VIEW old.a AS SELECT 1 AS x;
-- error: TABLE_NOT_FOUND: .*no table or alias 'default'
SELECT * FROM default.a WHERE EXISTS (SELECT 1 FROM old.a WHERE old.a.x = default.a.x);
