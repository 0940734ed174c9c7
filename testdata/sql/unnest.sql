-- UNNEST, and the fields of columns.
SELECT id, x FROM orders CROSS JOIN UNNEST([id, quantity, month]) AS t(x) WHERE id % 97 = 0 AND month < 7;
-- duckdb: SELECT count(*), sum(x), sum(x + 1), count(DISTINCT status) FROM orders, UNNEST(generate_series(0, id % 9)) t(x);
SELECT count(*), sum(x), sum(n), count(DISTINCT status) FROM orders, UNNEST(sequence(0, id % 9)) WITH ORDINALITY t(x, n);
-- row: 3
-- row: 1
-- row: 2
SELECT * FROM UNNEST(ARRAY[3, 1, 2]);
-- row: 20000 | 200010000
SELECT count(*), sum(x) FROM UNNEST(sequence(1, 20000)) t(x);
-- row: 1 | 'k' | 5 | 1
-- row: 2 | NULL | NULL | 2
SELECT * FROM UNNEST(ARRAY[1, 2], MAP(ARRAY['k'], ARRAY[5])) WITH ORDINALITY AS t(a, k, v, n);

-- duckdb: SELECT 1 WHERE false;
CREATE VIEW calls AS SELECT * FROM (VALUES
  (1, {ip: 'a', Headers: [{name: 'h', value: '1'}, {name: 'i', value: '2'}]}, ['x', 'y']),
  (2, {ip: 'b', Headers: []}, []), (3, NULL, NULL)) t(id, request, tags);
-- row: 'a' | 'a' | 'h' | '1'
-- row: 'a' | 'a' | 'h' | '2'
SELECT request.ip, calls.REQUEST.ip, default.calls.request.headers[1].name, h.value FROM calls CROSS JOIN UNNEST(request.headers) AS u(h);
-- row: 1 | 'h' | '1' | 1
-- row: 1 | 'i' | '2' | 2
-- row: 2 | NULL | NULL | NULL
-- row: 3 | NULL | NULL | NULL
SELECT id, u.* FROM calls c LEFT JOIN UNNEST(c.request.headers) WITH ORDINALITY u(k, v, n) ON true;
-- row: 'i' | 'y'
SELECT name, t.tags FROM calls, UNNEST(request.headers), UNNEST(tags) t(tags) JOIN (VALUES 'y') w(y) ON y = t.tags WHERE value = '2';
-- row: '1'
SELECT h.value FROM calls JOIN UNNEST(request.headers) h(h) ON h.name = 'h';
-- row: 'i' | '2'
SELECT e.* FROM calls, UNNEST(request.headers) u(e) WHERE e.name = 'i';
-- row: 'b' | 1
-- row: 'a' | 1
-- row: NULL | 1
SELECT ip, n FROM (SELECT request.ip, count(*) AS n FROM calls GROUP BY request.ip HAVING max(request.ip) IS NOT DISTINCT FROM request.ip) ORDER BY ip DESC;
-- row: 'a'
-- row: 'b'
SELECT DISTINCT request.ip FROM calls WHERE request.ip IS NOT NULL ORDER BY request.ip;
-- row: 1 | 2 | true
-- row: 2 | 0 | false
-- row: 3 | 0 | false
SELECT id, (SELECT count(*) FROM UNNEST(request.headers)), EXISTS (SELECT 1 FROM UNNEST(c.tags) t(x) WHERE x = 'y') FROM calls c;
-- row: 1
SELECT a.id FROM calls a JOIN calls b ON a.request.ip = b.request.ip AND a.id = 1 WHERE 'x' IN (SELECT x FROM UNNEST(a.tags) t(x));
-- duckdb: SELECT x, count(id) FROM (VALUES (1), (2), (99)) t(x) LEFT JOIN orders ON month = x GROUP BY x;
SELECT x, count(id) FROM orders RIGHT JOIN UNNEST([1, 2, 99]) t(x) ON month = x GROUP BY x;
-- row: 6
SELECT sum(x) FROM UNNEST((SELECT array_agg(id) FROM calls)) t(x);
-- row: 1
-- row: 2
SELECT y FROM UNNEST([[1], [], NULL, [2]]) t(x), UNNEST(x) u(y);
-- row: 'a'
SELECT json_extract_scalar(e, '$.n') FROM UNNEST(CAST(json_extract('{"r":[{"n":"a"}]}', '$.r') AS ARRAY(JSON))) t(e);
-- row: 'y,x' | 'h;i' | '["b","a",null]' | '[null,"a","b"]' | '[1,2,3]'
SELECT (SELECT listagg(x, ',') WITHIN GROUP (ORDER BY x DESC) FROM calls, UNNEST(tags) t(x)),
  (SELECT array_join(array_agg(DISTINCT name ORDER BY name), ';') FROM calls, UNNEST(request.headers), UNNEST(tags) t(x)),
  CAST(array_agg(request.ip ORDER BY request.ip DESC) AS JSON), CAST(array_agg(request.ip ORDER BY request.ip NULLS FIRST) AS JSON),
  CAST(array_agg(id ORDER BY id > 0, -id DESC) AS JSON) FROM calls;
-- error: TYPE_MISMATCH: .*UNNEST takes arrays and maps, not INTEGER
SELECT * FROM calls, UNNEST(id) t(x);
-- error: INVALID_QUERY: .*names 3 columns, but UNNEST gives 1, or 2 with a column for each field
SELECT * FROM calls, UNNEST(request.headers) t(a, b, c);
-- error: COLUMN_NOT_FOUND: .*'nope'
SELECT * FROM calls, UNNEST(nope) t(x);
-- error: NOT_SUPPORTED: .*Write LEFT JOIN UNNEST
SELECT * FROM calls LEFT JOIN UNNEST(tags) t(x) ON x = 'y';
