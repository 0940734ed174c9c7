-- LIMIT and OFFSET count for each outer row.
SELECT *, (SELECT y FROM b WHERE b.x = a.x ORDER BY y DESC LIMIT 1) FROM a;
SELECT *, (SELECT b.y + a.y FROM b WHERE b.x <= a.x ORDER BY b.y, b.x LIMIT 1 OFFSET 1) FROM a;
SELECT * FROM a WHERE y IN (SELECT y FROM b WHERE b.x >= a.x ORDER BY y LIMIT 2);
SELECT * FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.x >= a.x OFFSET 2);
SELECT *, (SELECT count(*) FROM (SELECT 1 FROM b WHERE b.x <> a.x LIMIT 3)), EXISTS (SELECT 1 FROM b WHERE b.x = a.x LIMIT 0) FROM a;
-- row: 0 | 3
-- row: 1 | 3
SELECT x, (SELECT y FROM (SELECT * FROM range(9) r(y) WHERE y > x ORDER BY -y LIMIT 7) WHERE y < 4 LIMIT 1) FROM range(2) t(x);

-- Set operations, grouping sets, outer joins and windows inside.
SELECT *, (SELECT count(*) FROM (SELECT y FROM b WHERE b.x >= a.x EXCEPT ALL SELECT y FROM b WHERE b.x = a.y)) FROM a;
SELECT *, (SELECT count(*) FROM (SELECT y FROM b INTERSECT SELECT y FROM b WHERE b.x = a.y)) FROM a;
SELECT *, (SELECT sum(n) FROM (SELECT count(*) + 1 AS n FROM b WHERE b.x = a.x GROUP BY ROLLUP (y))) FROM a;
SELECT *, (SELECT count(*) FROM b FULL JOIN (SELECT * FROM b c WHERE c.x > a.x) c ON b.y = c.y) FROM a;
SELECT *, (SELECT max(r) FROM (SELECT rank() OVER (ORDER BY y) AS r FROM b WHERE b.x < a.x)) FROM a;
SELECT *, (WITH w(n) AS (SELECT y FROM b WHERE b.x = a.x) SELECT sum(w.n * v.n) FROM w, w v) FROM a;
SELECT *, (SELECT max(v) FROM (VALUES (a.x), (a.y), (2)) t(v)) FROM a;
SELECT * FROM (VALUES ((SELECT max(x) FROM a), 1), (0, 2));
SELECT *, (SELECT (SELECT c.y FROM b c WHERE c.x < a.x AND c.y <= b.y ORDER BY c.y LIMIT 1) FROM b WHERE b.x = a.y ORDER BY b.y LIMIT 1) FROM a;

-- A subquery in an outer join's ON that names both sides.
-- duckdb: SELECT * FROM a LEFT JOIN b ON a.x + b.y IN (2, 3);
SELECT * FROM a LEFT JOIN b ON a.x + b.y IN (SELECT * FROM range(2, 4));
-- duckdb: SELECT * FROM a FULL JOIN b ON a.x = b.x AND a.y < b.y;
SELECT * FROM a FULL JOIN b ON a.x = b.x AND EXISTS (SELECT 1 FROM range(3) WHERE a.y < b.y);
-- duckdb: SELECT * FROM a RIGHT JOIN b ON a.x > b.y;
SELECT * FROM a RIGHT JOIN b ON (SELECT a.x > b.y);

-- LATERAL.
SELECT * FROM a, LATERAL (SELECT a.x + a.y AS s) l;
SELECT * FROM a, LATERAL (SELECT x + 1 AS s), LATERAL (SELECT s * y AS t) m WHERE t > 2;
SELECT * FROM a CROSS JOIN LATERAL (SELECT y FROM b WHERE b.x = a.x ORDER BY y LIMIT 2) l(top);
SELECT * FROM a JOIN LATERAL (SELECT count(*) AS n, max(y) AS m FROM b WHERE b.x < a.x) l ON l.n <> a.y;
SELECT * FROM a LEFT JOIN LATERAL (SELECT 7 AS seven, a.y AS again, b.y AS other FROM b WHERE b.x = a.x) l ON true;
SELECT * FROM a LEFT JOIN LATERAL (SELECT y FROM b WHERE b.x > a.x) l ON l.y = a.y;
-- duckdb: SELECT * FROM a LEFT JOIN (SELECT * FROM b) l ON l.x > a.x AND l.y + a.y IN (2, 3);
SELECT * FROM a LEFT JOIN LATERAL (SELECT * FROM b WHERE b.x > a.x) l ON l.y + a.y IN (SELECT * FROM range(2, 4));
SELECT * FROM a, b CROSS JOIN LATERAL (SELECT a.x * b.y AS p) l WHERE a.x = b.x;
SELECT x, name, v FROM a, LATERAL (VALUES ('x', a.x), ('y', a.y)) l(name, v);
SELECT * FROM a, LATERAL (SELECT y FROM b WHERE b.x = a.x UNION ALL SELECT a.y) l;
SELECT *, (SELECT sum(p) FROM b, LATERAL (SELECT a.x * b.y AS p) l) FROM a;
SELECT * FROM LATERAL (SELECT 1 AS one) l, a;
-- error: INVALID_QUERY: .*RIGHT or FULL.*
SELECT * FROM a RIGHT JOIN LATERAL (SELECT a.x AS z) l ON true;
