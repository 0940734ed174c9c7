-- Every kind, with NULL and repeated keys, and keys of different widths.
SELECT * FROM a JOIN b ON a.x = b.x;
SELECT * FROM a LEFT JOIN b ON a.x = b.x;
SELECT * FROM a RIGHT JOIN b ON a.x = b.x;
SELECT * FROM a FULL JOIN b ON a.x = b.x;
SELECT * FROM a CROSS JOIN b;
SELECT * FROM a JOIN b ON a.x IS NOT DISTINCT FROM b.x;
SELECT * FROM a FULL JOIN b ON a.x IS NOT DISTINCT FROM b.x AND a.y = b.y;
SELECT * FROM a JOIN b ON a.x + 1 = b.x * 2;

-- Without keys.
SELECT * FROM a JOIN b ON a.x < b.x;
SELECT * FROM a LEFT JOIN b ON a.x BETWEEN b.y AND b.x;
SELECT * FROM a FULL JOIN b ON a.x > b.x + 1;
SELECT * FROM a LEFT JOIN b ON false;
SELECT * FROM a JOIN b ON a.x = b.x OR a.y = b.y;

-- ON and WHERE are not the same for an outer join.
SELECT * FROM a LEFT JOIN b ON a.x = b.x AND a.y = 1;
SELECT * FROM a LEFT JOIN b ON a.x = b.x AND b.y = 2;
SELECT * FROM a LEFT JOIN b ON a.x = b.x WHERE b.y = 2;
SELECT * FROM a LEFT JOIN b ON a.x = b.x WHERE b.x IS NULL;
SELECT * FROM a LEFT JOIN b ON a.x = b.x WHERE coalesce(b.y, 0) = 0;
SELECT * FROM a LEFT JOIN b ON a.x = b.x WHERE b.y = 2 OR a.x = 0;
SELECT * FROM a FULL JOIN b ON a.x = b.x WHERE a.y > 0;
SELECT * FROM a FULL JOIN b ON a.x = b.x AND a.x > 1 WHERE a.y IS NULL OR b.y IS NULL;
SELECT * FROM a LEFT JOIN (SELECT x, 1 AS one FROM b) c ON a.x = c.x WHERE one IS NULL;
SELECT * FROM a LEFT JOIN keyed k ON a.x = k.x WHERE a.x < 2;
SELECT * FROM keyed k LEFT JOIN a ON a.x = k.x AND a.x < 2;

-- Empty sides.
SELECT * FROM a LEFT JOIN (SELECT * FROM b WHERE x > 9) c ON a.x = c.x;
SELECT * FROM (SELECT * FROM b WHERE x > 9) c FULL JOIN a ON a.x = c.x;
SELECT count(*) FROM a, (SELECT * FROM b WHERE x > 9) c;
SELECT count(*) FROM (SELECT 1 FROM a) c, (SELECT 2 FROM b) d;

-- USING and NATURAL merge their columns, in every clause.
SELECT x, a.y, b.y FROM a JOIN b USING (x) WHERE x > 1;
SELECT * FROM a FULL JOIN b USING (x);
SELECT * FROM a RIGHT JOIN b USING (x, y);
SELECT * FROM a NATURAL LEFT JOIN b;
SELECT x, count(*) FROM a FULL JOIN b USING (x) FULL JOIN keyed USING (x) GROUP BY x HAVING x > 0 ORDER BY x;
SELECT a.x, b.x, x FROM a FULL JOIN b USING (x);
-- error: COLUMN_NOT_FOUND: .*one column 'name'
SELECT * FROM a JOIN customers USING (name);

-- Comma joins, in an order that is bad as written.
SELECT count(*), sum(o.price) FROM customers c, a, orders o WHERE o.customer = c.id AND o.quantity = a.x AND c.active;
SELECT count(*) FROM orders o, customers c
WHERE (o.customer = c.id AND c.country = 'DE' AND o.month = 1) OR (o.customer = c.id AND c.country = 'JP' AND o.quantity > 6);
SELECT count(*), max(p.id - o.id) FROM orders o JOIN orders p ON o.id = p.id - 150 AND o.month = p.month WHERE o.month IN (2, 12);
SELECT c.country, count(o.id), count(*) FROM customers c LEFT JOIN orders o ON o.customer = c.id AND o.price > 99 GROUP BY 1;
SELECT count(*), count(c.id), count(o.id) FROM orders o FULL JOIN customers c ON o.customer = c.id + 20;

-- Keys of other types.
SELECT c.id, d.id FROM customers c JOIN customers d ON lower(c.name) = lower(d.name) AND c.id < d.id;
SELECT count(*) FROM orders o JOIN orders p ON o.wide = p.wide AND o.day = p.day;
SELECT o.id, a.x FROM orders o JOIN a ON o.price = a.x;
SELECT l.id, r.id FROM doubles l JOIN doubles r ON l.d = r.d;

-- What is derived for the other side of a key must not fail on rows that the join would drop.
SELECT a.x FROM (SELECT * FROM a WHERE x > 0) a JOIN keyed k ON a.x = k.x WHERE 4 / a.x > 1;

-- duckdb: SELECT a.*, m.x, m.y FROM a LEFT JOIN (SELECT DISTINCT ON (k.x, n) k.x AS kx, c.* FROM keyed k, (SELECT *, row_number() OVER () AS n FROM b) c WHERE k.y = c.y) m ON kx = a.x;
SELECT * FROM a LEFT JOIN b ON EXISTS (SELECT 1 FROM keyed k WHERE k.x = a.x AND k.y = b.y);

-- A subquery in the ON clause of an outer join may use either side.
SELECT * FROM a LEFT JOIN b ON a.x = b.x AND b.y = (SELECT min(y) FROM b);
SELECT * FROM a LEFT JOIN b ON a.x = b.x AND b.y = (SELECT max(y) FROM b latest WHERE latest.x = b.x);
-- duckdb: SELECT x, y, bx, "by" FROM (SELECT *, y IN (SELECT x FROM b) AS p FROM a) a
-- duckdb: FULL JOIN (SELECT x AS bx, y AS "by", y NOT IN (SELECT y FROM a WHERE y > 1) AS q FROM b) b ON x = bx AND (p OR q);
SELECT * FROM a FULL JOIN b ON a.x = b.x AND (a.y IN (SELECT x FROM b) OR b.y NOT IN (SELECT y FROM a WHERE y > 1));

-- A comma binds more loosely than JOIN.
SELECT * FROM a, b RIGHT JOIN keyed k ON k.x = b.x;
SELECT * FROM a, b FULL JOIN keyed USING (x), (SELECT 1) one WHERE a.y > 1;
-- error: TABLE_NOT_FOUND: .*does not see 'a'
SELECT * FROM a, b JOIN keyed k ON k.x = a.x;
-- error: SYNTAX_ERROR: .*OUTER
SELECT * FROM a OUTER JOIN b USING (x);

-- An earlier term of the condition guards a key.
-- duckdb: SELECT * FROM a LEFT JOIN b ON b.y = 2 / nullif(a.x, 0);
SELECT * FROM a LEFT JOIN b ON a.x <> 0 AND b.y = 2 / a.x;
-- duckdb: SELECT * FROM a FULL JOIN b ON 2 / nullif(b.y, 0) = a.x;
SELECT * FROM a FULL JOIN b ON b.y <> 0 AND 2 / b.y = a.x;
-- duckdb: SELECT * FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.y = 2 / nullif(a.x, 0));
SELECT * FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE a.x <> 0 AND b.y = 2 / a.x);
