-- IN has three values.
SELECT * FROM a WHERE x IN (SELECT x FROM b);
SELECT * FROM a WHERE x NOT IN (SELECT x FROM b);
SELECT * FROM a WHERE x NOT IN (SELECT x FROM b WHERE x IS NOT NULL);
SELECT * FROM a WHERE x NOT IN (SELECT x FROM b WHERE x > 9);
SELECT x, x IN (SELECT x FROM b), x IN (SELECT y FROM b WHERE y < 2), NULL IN (SELECT x FROM b WHERE false) FROM a;
SELECT * FROM a WHERE x IN (SELECT x FROM b) OR y IN (SELECT max(y) FROM b);
SELECT * FROM a WHERE (x, y) IN (SELECT y, x FROM b);
SELECT x, x > ALL (SELECT y FROM b WHERE y < 3), x <= ANY (SELECT y FROM b), x <> ALL (SELECT x FROM b WHERE x > 2) FROM a;
SELECT count(*) FROM orders o, customers c WHERE o.customer = c.id AND o.month IN (SELECT x FROM b) AND c.id IN (SELECT y * 7 FROM a);

SELECT * FROM a WHERE EXISTS (SELECT 1 FROM b WHERE x > 4);
SELECT * FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE x > 4);
SELECT x, (SELECT max(y) FROM b), (SELECT y FROM b WHERE x = 5), (SELECT y FROM b WHERE x = 6) FROM a;
SELECT count(*) FROM orders WHERE month = (SELECT max(month) FROM orders WHERE year = 2024);
SELECT (SELECT id FROM orders ORDER BY price DESC, id LIMIT 1), (SELECT NULL), (VALUES (3));
SELECT x FROM a GROUP BY x HAVING count(*) > (SELECT min(y) + 1 FROM b);

-- Correlated.
SELECT * FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.x = a.x AND b.y <> a.y);
SELECT * FROM a WHERE NOT EXISTS (SELECT * FROM b WHERE b.x = a.x LIMIT 1);
SELECT *, EXISTS (SELECT 1 FROM b WHERE b.x > a.x + a.y) FROM a;
SELECT *, y IN (SELECT y FROM b WHERE b.x >= a.x), y NOT IN (SELECT b.y + a.x FROM b WHERE b.x = a.x) FROM a;
SELECT *, (SELECT count(*) FROM b WHERE b.x = a.x), (SELECT count(*) + 1 FROM b WHERE b.x < a.x) FROM a;
SELECT * FROM a WHERE (SELECT count(*) FROM keyed k WHERE k.x = a.x) = 0;
SELECT *, (SELECT count(*) FROM b WHERE b.x IS NOT DISTINCT FROM a.x OR a.y IS NULL) FROM a;
SELECT *, (SELECT max(y) + a.y FROM b WHERE b.x = a.x), (SELECT a.x + 1) FROM a;
SELECT *, (SELECT count(*) FROM b WHERE b.x = a.x HAVING count(*) < a.y) FROM a;
SELECT * FROM a WHERE EXISTS (SELECT y FROM b WHERE b.x <= a.x GROUP BY y HAVING count(*) > a.y);
SELECT * FROM a WHERE x IN (SELECT y FROM b WHERE b.x = a.y UNION SELECT y FROM keyed k WHERE k.x > a.x);
SELECT *, (SELECT count(k.y) FROM b LEFT JOIN keyed k ON k.x = b.x WHERE b.y = a.y) FROM a;
SELECT x, sum(y), (SELECT count(*) FROM b WHERE b.x = a.x) FROM a GROUP BY x HAVING EXISTS (SELECT 1 FROM b WHERE b.y = a.x);
SELECT sum((SELECT max(y) FROM b WHERE b.x = a.x)) FROM a;
SELECT * FROM a ORDER BY (SELECT max(y) FROM b WHERE b.x = a.x), x, y;
SELECT * FROM a JOIN b ON a.x = b.x AND EXISTS (SELECT 1 FROM keyed k WHERE k.x = a.y AND k.y > b.y);
SELECT count(*) FROM orders o WHERE price > (SELECT 1.9 * max(price) / 2 FROM orders p WHERE p.customer = o.customer);

-- Two levels deep, and a name that the inner query hides.
SELECT * FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.x = a.x AND NOT EXISTS (SELECT 1 FROM keyed k WHERE k.x = b.y AND k.y > a.y));
SELECT *, (SELECT sum((SELECT count(*) FROM keyed k WHERE k.x < a.x + b.y)) FROM b) FROM a;
SELECT * FROM a t WHERE EXISTS (SELECT 1 FROM b t WHERE t.x = 5);

-- Only the rows that are asked for must be single.
SELECT x, (SELECT y FROM keyed k WHERE k.x = a.x) FROM a WHERE x IN (0, 3, 4);
-- error: MORE_THAN_ONE_ROW
SELECT x, (SELECT y FROM keyed k WHERE k.x = a.x) FROM a;
-- error: MORE_THAN_ONE_ROW
SELECT (SELECT x FROM b);

-- error: gives 2 columns, and must give 1
SELECT (SELECT x, y FROM b);
-- error: 'a.y' is not being grouped
SELECT x, (SELECT count(*) FROM b WHERE b.x = a.y) FROM a GROUP BY x;
-- error: NOT_SUPPORTED: .*only the outer query's columns
SELECT (SELECT max(a.x) FROM b) FROM a;
SELECT (WITH w AS (SELECT max(y) AS m FROM b WHERE b.x = a.x) SELECT m FROM w) FROM a;

-- A GROUP BY key that holds a subquery, written out again.
SELECT x + (SELECT max(y) FROM b), count(*) FROM a GROUP BY x + (SELECT max(y) FROM b);
-- duckdb: SELECT x IN (SELECT x FROM b WHERE x > 0), count(*) FROM a GROUP BY 1 ORDER BY 1;
SELECT x IN (SELECT x FROM b WHERE x > 0), count(*) FROM a GROUP BY x IN (SELECT x FROM b WHERE x > 0) ORDER BY x IN (SELECT x FROM b WHERE x > 0);
-- duckdb: SELECT m + 1, count(*) FROM (SELECT (SELECT max(y) FROM b WHERE b.x = a.x) AS m FROM a) GROUP BY m HAVING m > 0;
SELECT (SELECT max(y) FROM b WHERE b.x = a.x) + 1, count(*) FROM a GROUP BY (SELECT max(y) FROM b WHERE b.x = a.x)
HAVING (SELECT max(y) FROM b WHERE b.x = a.x) > 0;
SELECT x, (SELECT max(y) FROM b WHERE b.x = a.x), sum((SELECT max(y) FROM b WHERE b.x = a.x)) FROM a GROUP BY x
HAVING (SELECT max(y) FROM b WHERE b.x = a.x) > 0;
SELECT x, sum((SELECT max(y) FROM b WHERE b.x = a.x)), (SELECT max(y) FROM b WHERE b.x = a.x) FROM a GROUP BY x
ORDER BY (SELECT max(y) FROM b WHERE b.x = a.x), x;
SELECT x + (SELECT max(n) FROM (SELECT x, count(*) AS n FROM b JOIN keyed USING (x) GROUP BY 1 HAVING n > 0)) FROM a
GROUP BY x + (SELECT max(n) FROM (SELECT x, count(*) AS n FROM b JOIN keyed USING (x) GROUP BY 1 HAVING n > 0));
SELECT x, (SELECT * FROM (SELECT x FROM b) p JOIN (SELECT x FROM keyed) q USING (x) ORDER BY x LIMIT 1) FROM a GROUP BY x
HAVING x >= (SELECT * FROM (SELECT x FROM b) p JOIN (SELECT x FROM keyed) q USING (x) ORDER BY x LIMIT 1);
