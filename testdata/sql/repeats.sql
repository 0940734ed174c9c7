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

-- A random value is drawn once for each row that it was written for, also around and in a subquery.
-- row: 500 | 0
SELECT count_if(floor(random() * 2) IN (SELECT x FROM a)), count_if(floor(random() * 2) + 4 <> ALL (SELECT y + 3 FROM b)) FROM range(500);
-- row: 500
SELECT count(*) FROM range(500) WHERE floor(random() * 2) IN (SELECT * FROM range(2));
-- row: 0
SELECT count(*) FROM range(500) t(i) WHERE EXISTS (SELECT 1 FROM (SELECT random() + i AS r) WHERE r <> r);
-- row: 1 | 0 | 500
SELECT count(DISTINCT (SELECT count(*) + random() FROM a)), max((SELECT r - r FROM (SELECT count(*) + i + random() AS r FROM a))),
    count(DISTINCT (SELECT random() + i)) FROM (SELECT range % 2 AS i FROM range(500));
-- row: 500 | 3
SELECT count(*), count(DISTINCT j) FROM (SELECT range % 1 AS i FROM range(500))
CROSS JOIN LATERAL (SELECT j FROM range(3) t(j) WHERE j >= i ORDER BY random() LIMIT 1);
-- row: 500 | 250
SELECT count(*), count(DISTINCT r) FROM (SELECT range % 2 AS i FROM range(500)) LEFT JOIN LATERAL (SELECT random() + i AS r) ON r >= 1;
-- row: 500 | 0 | 1
SELECT count_if(CAST(floor(random() * 2) AS INT) IN (i - i, i - i + 1)), count_if(floor(random() * 3) * 5 BETWEEN 1 AND 4),
    max(cardinality(array_distinct(transform([1, 2, 3], e -> r)))) FROM (SELECT range AS i, random() AS r FROM range(500));

-- Aggregates that depend on the order of their rows are computed once too.
-- row: 1
WITH w AS (SELECT quantity, sum(id / 7e0) AS s FROM orders GROUP BY 1) SELECT count(*) FROM w WHERE s = (SELECT max(s) FROM w WHERE quantity >= 0);
-- row: 3
WITH w AS (SELECT quantity AS q, arbitrary(id) AS i FROM orders GROUP BY 1) SELECT count(*) FROM w l JOIN w r ON l.i = r.i AND l.q > 1 AND r.q < 5;
-- row: 9
SELECT count(*) FROM (SELECT quantity, sum(id / 7e0) AS s FROM orders GROUP BY 1) WHERE quantity < 9 AND (SELECT count(*) FROM b WHERE y < s) = 5;
WITH w AS (SELECT month, sum(weight) AS s FROM orders GROUP BY 1) SELECT * FROM w l, w r WHERE l.month = 1 AND r.month IN (2, 12) AND r.s > 0;
-- row: 0 | 0
SELECT min(nullif(random(2), 1)), max(nullif(random(2), 1)) FROM range(500);
