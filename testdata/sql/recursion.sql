WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 30) SELECT sum(n), count(*) FROM t;
WITH RECURSIVE n(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM n WHERE n < 4) SELECT * FROM n l, n r WHERE l.n < r.n AND r.n > 2;
WITH RECURSIVE plain AS (SELECT x FROM a UNION SELECT y FROM a), other AS (SELECT * FROM plain) SELECT * FROM other;

-- UNION ends a walk through cycles.
WITH RECURSIVE reach(start, node) AS (SELECT x, y FROM a UNION SELECT start, b.y FROM reach JOIN b ON b.x = node) SELECT * FROM reach;
WITH RECURSIVE path(node, text) AS (SELECT x, '' FROM a UNION ALL SELECT y, text || 'x' FROM path, b WHERE b.x = node AND length(text) < 3)
SELECT text, count(*) FROM path GROUP BY text;

-- A filter on the result does not reach the rounds, and a LIMIT ends them.
WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 9) SELECT * FROM t WHERE n > 7;
-- row: 15
WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t) SELECT sum(n) FROM (SELECT * FROM t LIMIT 5);

-- The columns widen to what the step gives.
-- row: 10000000000
WITH RECURSIVE t(n, last) AS (SELECT 1, NULL UNION ALL SELECT n * BIGINT '10', n FROM t WHERE n < 1e11) SELECT max(last) FROM t;

-- error: LIMIT_EXCEEDED: .*max_recursion_depth.*
/*+ max_recursion_depth=20 */ WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n FROM t) SELECT count(*) FROM t;
-- error: INVALID_QUERY: .*only the step.*
WITH RECURSIVE t(n) AS (SELECT n FROM t UNION ALL SELECT 1) SELECT * FROM t;
-- error: INVALID_QUERY: .*its step 2.*
WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n, n FROM t) SELECT * FROM t;
