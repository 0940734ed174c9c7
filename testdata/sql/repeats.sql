-- Set operations that count copies.
SELECT x FROM a INTERSECT ALL SELECT y FROM b;
SELECT x, y FROM a EXCEPT ALL SELECT x, y FROM b;
SELECT month FROM orders EXCEPT ALL SELECT month FROM orders WHERE id % 3 = 0 INTERSECT ALL SELECT month FROM orders;
SELECT x, count(*), grouping(x) FROM a GROUP BY GROUPING SETS ((x), (x), (), ());

-- The uses of a WITH item see the same rows, and so do the parts of a correlated subquery's plan.
-- row: 100
WITH w AS (SELECT random() AS r FROM range(100)) SELECT count(*) FROM w l JOIN w m ON l.r = m.r;
-- row: 0
WITH w AS (SELECT * FROM range(100) WHERE random() < 0.5), v AS (SELECT * FROM w) SELECT count(*) FROM (TABLE v EXCEPT TABLE v);
-- row: 100
SELECT count(*) FROM (SELECT random() AS r FROM range(100)) WHERE (SELECT count(*) FROM range(3) WHERE range > r) = 2;

-- A costly item is computed once, for readers that want different columns.
WITH w AS (SELECT customer, count(*) AS n, max(id) AS m FROM orders GROUP BY 1) SELECT customer FROM w WHERE m = (SELECT max(m) FROM w) OR n > (SELECT avg(n) FROM w);

-- Aggregation in two steps, around each kind of join.
SELECT y, count(*), count(k), sum(k), min(k) FROM a JOIN (SELECT CAST(range % 4 AS INT) AS k FROM range(50) UNION ALL SELECT NULL) ON k = x GROUP BY y;
SELECT x, x + 1, 'c', count(*) FROM a GROUP BY 1, 2, 3;

-- row: 0 | 10
SELECT (SELECT count(*) FROM range(10) TABLESAMPLE BERNOULLI (0)), (SELECT count(r.i) FROM range(10) r(i) TABLESAMPLE SYSTEM (100));
-- row: true
SELECT count(*) BETWEEN 100 AND 400 FROM range(2000) TABLESAMPLE BERNOULLI (12.5);
-- error: INVALID_QUERY: .*0 to 100.*
SELECT * FROM a TABLESAMPLE BERNOULLI (101);
