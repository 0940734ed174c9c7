-- A merged column is one column in UNNEST, LATERAL and subqueries too.
SELECT e FROM (VALUES (ARRAY[1, 2], 1)) a(x, y) JOIN (VALUES (ARRAY[1, 2], 2)) b(x, z) USING (x) CROSS JOIN UNNEST(x) u(e);
-- row: 1 | 1
-- row: 2 | 1
-- row: 2 | 2
SELECT k, e FROM (VALUES (1)) a(k) FULL JOIN (VALUES (2)) b(k) USING (k), UNNEST(sequence(1, k)) u(e) ORDER BY k, e;
SELECT *, (SELECT k + 1) FROM (VALUES (1, 5)) a(k, y) FULL JOIN (VALUES (2, 6)) b(k, z) USING (k);
SELECT * FROM (VALUES (1)) a(k) FULL JOIN (VALUES (2)) b(k) USING (k), LATERAL (SELECT k + 1 AS e) l;
SELECT l.e FROM (VALUES (1)) a(k) NATURAL RIGHT JOIN (VALUES (2)) b(k) CROSS JOIN LATERAL (SELECT k + 1 AS e) l JOIN (VALUES (3)) c(n) ON n = l.e;
SELECT k FROM (VALUES (1), (2)) a(k) LEFT JOIN (VALUES (2)) b(k) USING (k)
WHERE EXISTS (SELECT 1 FROM (VALUES (1)) c(n) WHERE n IN (SELECT m FROM (VALUES (1), (2)) d(m) WHERE m = k));
SELECT k, n FROM (VALUES (1), (2)) a(k) JOIN (VALUES (1), (2)) b(k) USING (k) JOIN (VALUES (2)) c(n) ON n = (SELECT k + 1);
SELECT k, (SELECT count(*) FROM (VALUES (1), (2)) c(n) WHERE n <= k) FROM (VALUES (1), (2)) a(k) JOIN (VALUES (1), (2)) b(k) USING (k) GROUP BY k;

-- A nearer column of that name comes first.
SELECT (SELECT k FROM (VALUES (7)) c(k)) FROM (VALUES (1)) a(k) JOIN (VALUES (1)) b(k) USING (k);
-- error: ambiguous
SELECT (SELECT k) FROM (VALUES (1)) a(k) JOIN (VALUES (1)) b(k) USING (k), (VALUES (1)) c(k);
