-- The functions of arrays, maps, text and JSON, with the answers of Trino's manual.
-- row: 3 | NULL | 2 | NULL | true | NULL | 2 | 0 | 1 | 3 | NULL | 'a'
SELECT element_at([1, 2, 3], -1), element_at([1], 2), cardinality(MAP([1, 2], [3, 4])), element_at(MAP(['a'], [1]), 'b'), contains([1, NULL], 1),
  contains([1, NULL], 2), array_position([[1], [2]], [2]), array_position([1], 5), array_first([1, 2]), array_last([1, 3]), array_max([1, NULL]), array_min(['b', 'a']);
-- row: [-1, 2, null] | [2, -1, null] | [1, null, 2] | [1, 2, 3] | [2] | [1] | [2, null] | true | NULL
SELECT array_sort([2, NULL, -1]), array_sort_desc([-1, NULL, 2]), array_distinct([1, NULL, 1, 2, NULL]), array_union([1, 2], [2, 3]),
  array_intersect([1, 2, 2], [2, 3]), array_except([1, 1, 2], [2]), array_remove([1, 2, 1, NULL], 1), arrays_overlap([1, NULL], [1]), arrays_overlap([1, NULL], [2]);
-- row: [3, 2, 2, 1] | [c, bb, aaa]
SELECT array_sort([2, 3, 1, 2], (x, y) -> if(x < y, 1, if(x = y, 0, -1))), array_sort_by(['bb', 'aaa', 'c'], s -> length(s));
-- row: '1-2' | '1-?-2' | [2, 3] | [1] | [1, 2, 3] | [a, a] | [3, 2, 1] | [0, 1, 2, 3] | [{field0=1, field1=a}, {field0=2, field1=null}] | 'a,b'
SELECT array_join([1, NULL, 2], '-'), array_join([1, NULL, 2], '-', '?'), slice([1, 2, 3], -2, 5), trim_array([1, 2], 1), flatten([[1], NULL, [2, 3]]),
  repeat('a', 2), reverse([1, 2, 3]), 0 || [1] || [2] || 3, zip([1, 2], ['a']), concat_ws(',', ['a', NULL, 'b']);
-- row: [3, 2, 1] | [1, 4] | [2024-02-28, 2024-02-29] | [2024-01-31, 2024-02-29, 2024-03-31] | [2024-01-01T00:00, 2024-01-01T12:00]
SELECT sequence(3, 1), sequence(1, 6, 3), sequence(DATE '2024-02-28', DATE '2024-02-29'), sequence(DATE '2024-01-31', DATE '2024-04-01', INTERVAL '1' MONTH),
  sequence(TIMESTAMP '2024-01-01 00:00:00', TIMESTAMP '2024-01-01 13:00:00', INTERVAL '12' HOUR);
-- error: INVALID_ARGUMENT: The step of a sequence must lead
SELECT sequence(1, 5, -1);
-- error: INVALID_ARGUMENT: .*select from range
SELECT sequence(1, 9223372036854775807);
-- row: [a, b] | [1, 2] | {a=1, b=3, c=4} | {a=1, b=2}
SELECT map_keys(m), map_values(m), map_concat(m, MAP(['b', 'c'], [3, 4])), map_from_entries(map_entries(m)) FROM (VALUES MAP(['a', 'b'], [1, 2])) t(m);
-- row: [a, , b, ] | [a, b.c] | {a=1, b=} | {a=[1, 2]} | [1, 22] | [a, null] | [1, 2, ] | 3
SELECT split('a..b.', '.'), split('a.b.c', '.', 2), split_to_map('a=1&b=&', '&', '='), split_to_multimap('a=1&a=2', '&', '='),
  regexp_extract_all('1a 22b', '\d+'), regexp_extract_all('1a 2', '\d([a-z])?', 1), regexp_split('1a 2b', '\s*[a-z]+\s*'), regexp_position('é😀b', 'b');
-- error: INVALID_ARGUMENT: The entry 'b' must hold '=' exactly once
SELECT split_to_map('a=1&b', '&', '=');
-- duckdb: SELECT sum(len(string_split(status || ',' || id, '1'))), sum(levenshtein(status, 'paint')) FROM orders;
SELECT sum(cardinality(split(status || ',' || CAST(id AS VARCHAR), '1'))), sum(levenshtein_distance(status, 'paint')) FROM orders;
-- row: '1,234 3.14 null 2024-01-05' | 1 | 1 | '-ff' | 5 | 'AAAAAAAAAQA=' | -2 | '-_8=' | '80070713463E7749B90C2DC24911E275' | 36
SELECT format('%,d %.2f %s %tF', 1234, 3.14159, NULL, DATE '2024-01-05'), hamming_distance('abc', 'abd'), length(normalize('e' || chr(769))), to_base(-255, 16), from_base('101', 2),
  to_base64(to_big_endian_64(256)), from_big_endian_32(X'FFFFFFFE'), to_base64url(X'FBFF'),
  to_hex(hmac_md5(to_utf8('The quick brown fox jumps over the lazy dog'), to_utf8('key'))), length(uuid());
-- row: 2 | 0 | 5 | 2 | 6
SELECT width_bucket(3.14, 0, 10, 4), width_bucket(-1, 0, 10, 4), width_bucket(-1, 10, 0, 4), width_bucket(5, [1, 5, 9]), bit_count(-7, 8);
-- row: '{"a":[1,2]}' | true | false | '"c"' | NULL | true | NULL
SELECT json_format(json_parse('{"a": [1, 2]}')), json_array_contains('[1, "2"]', 1), json_array_contains('[1, "2"]', 2), json_array_get('["a", "c"]', -1),
  json_array_get('[]', 0), is_json_scalar('1'), try(json_parse('1 2'));
-- row: 1704445200 | 10 | 210000 | '1 hour, 2 minutes, 42 seconds' | 0 | 1.000002
SELECT to_unixtime(with_timezone(TIMESTAMP '2024-01-05 10:00:00', 'Europe/Berlin')), hour(with_timezone(TIMESTAMP '2024-01-05 10:00:00', 'Europe/Berlin')),
  to_milliseconds(parse_duration('3.5m')), human_readable_seconds(3762), timezone_hour(now()), to_unixtime(from_unixtime_nanos(1000001500));
-- row: true | false | false | true | NULL | [2] | [-1, 5]
SELECT contains('10.0.0.0/8', '10.255.0.1'), contains('10.0.0.0/9', '10.255.0.1'), contains('0.0.0.0/0', '::1'), contains('2001:db8::/32', '2001:DB8:1::2'),
  try(contains('10.0.0.0/8', '-')), greatest([1, 9], [2]), least([-1, 5], [0]);
-- row: 1
SELECT coalesce(max(NULL), 1);

-- Nested values in a table.
-- duckdb: SELECT 1 WHERE false;
CREATE TABLE kept (a ARRAY<BIGINT>, s STRUCT<x:SMALLINT,y:STRING>, m MAP<STRING,DOUBLE>, z ARRAY<STRUCT<q:INT>>);
-- duckdb: SELECT 1 WHERE false;
INSERT INTO kept VALUES ([1, 2], ROW(1, 'a'), MAP(['a'], [1.5]), ARRAY[]), (ARRAY[], ROW(NULL, NULL), MAP(), NULL);
-- row: [1, 2] | {x=1, y=a} | {a=1.5} | []
SELECT * FROM kept WHERE a = [1, 2] AND a > [1] AND s IN (SELECT s FROM kept) AND m['a'] > 1;
-- error: cannot hold the value '\[1.5\]' exactly
INSERT INTO kept VALUES ([1.5], NULL, NULL, NULL);
-- error: TYPE_MISMATCH: .*cannot take a value of type STRUCT<y
INSERT INTO kept VALUES (NULL, {y: 'a', x: 1}, NULL, NULL);
-- error: The partition column 'k' cannot be of the type ARRAY
COPY (SELECT 1 AS a, [1] AS k) TO '${lake}/by_array' (PARTITION_BY (k));

-- error: addresses are text
SELECT contains('10.0.0.0/8', CAST('10.0.0.1' AS IPADDRESS));
