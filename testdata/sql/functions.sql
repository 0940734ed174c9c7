-- Functions over stored columns, which reach them flat, as dictionaries and as partition keys.
SELECT id, round(price), round(price, -1), floor(price - 50), ceil(price - 50), abs(50 - price), price % 7 FROM orders WHERE id % 61 = 0;
SELECT id, wide + price, wide * quantity, -wide, round(wide, 1), wide > price, CAST(wide AS VARCHAR) FROM orders WHERE id % 61 = 0;
SELECT sum(price * (1 - 0.05) * (1 + quantity)), sum(round(weight)), sum(CAST(price AS BIGINT)) FROM orders;
SELECT id, ln(id + 1), log2(id + 1), exp(quantity), cbrt(weight), atan2(weight, 2), degrees(weight) FROM orders WHERE id % 301 = 0;
-- duckdb: SELECT sum(id & 255), sum(id | quantity), sum(xor(id, month)), sum(id << 3) FROM orders;
SELECT sum(bitwise_and(id, 255)), sum(bitwise_or(id, quantity)), sum(bitwise_xor(id, month)), sum(bitwise_left_shift(id, 3)) FROM orders;
SELECT id, d > 1, d = d, d IN (0, 1.5), d BETWEEN 0 AND 2 FROM doubles;
-- row: true | true | true
SELECT min(random()) >= 0, max(random(3)) = 2, count(DISTINCT random()) > 8000 FROM orders;

SELECT upper(status) || '/' || CAST(month AS VARCHAR), count(*) FROM orders GROUP BY 1;
SELECT concat_ws('-', name, country), lpad(name, 6, '·'), rtrim(name, '0123456789'), translate(name, 'né', 'N') FROM customers;
SELECT trim(BOTH 'A1' FROM name), trim(LEADING 'A' FROM name), substring(name FROM 2 FOR 2), position('o' IN name) FROM customers;
SELECT name FROM customers WHERE name LIKE '%o%1_' OR name LIKE '大_1%' OR name LIKE '%😀3';
SELECT count(*) FROM orders WHERE status NOT LIKE 'p%' AND CAST(day AS VARCHAR) LIKE '2024-__-1%';
-- duckdb: SELECT regexp_matches(name, '^[A-Z]\w+1$'), regexp_replace(name, '(\d)', '<\1>', 'g'), upper(md5(name)) FROM customers;
SELECT regexp_like(name, '^[A-Z]\w+1$'), regexp_replace(name, '(\d)', '<$1>'), to_hex(md5(to_utf8(name))) FROM customers;
-- row: 'b' | 'x.test' | '5' | '42'
SELECT split_part('a:b', ':', 2), url_extract_host('https://x.test/p?q=1'), json_extract_scalar('{"a":[5]}', '$.a[0]'),
    regexp_extract('id=42', '(\d+)', 1);

-- A value that no surviving row has is no error, though the dictionary holds it.
SELECT count(*), sum(CAST(name AS INT)) FROM customers WHERE id % 7 = 5 AND CAST(name AS INT) > 3;
SELECT sum(try_cast(name AS INT)), sum(try(CAST(name AS INT) * 1000000000)) FROM customers;
-- error: INVALID_CAST: .*'(new|paid|sent)'
SELECT sum(CAST(status AS INT)) FROM orders;

-- Text is compared as the number or the date that it spells.
-- row: 5
SELECT count(*) FROM a WHERE x > '0.5' AND x < '2.5' OR x = '4';
-- row: true | true
SELECT CAST(x AS DECIMAL(38,2)) < '1.004', DATE '2024-01-05' < t FROM (VALUES (1, '2024-01-05 00:00:01')) v(x, t);

-- duckdb: SELECT DISTINCT week(day), isoyear(day), isodow(day), dayofyear(day), last_day(day), date_trunc('week', day)::DATE FROM orders;
SELECT DISTINCT week(day), year_of_week(day), day_of_week(day), day_of_year(day), last_day_of_month(day), date_trunc('week', day) FROM orders;
-- duckdb: SELECT id, date_sub('month', day, seen), date_sub('hour', day, seen), strftime(seen, '%a %d %b %Y %I:%M:%S.%f %p') FROM orders WHERE id % 61 = 0;
SELECT id, date_diff('month', day, seen), date_diff('hour', day, seen), date_format(seen, '%a %d %b %Y %h:%i:%s.%f %p') FROM orders WHERE id % 61 = 0;
-- row: 9000
SELECT count(*) FROM orders
WHERE date_parse(date_format(seen, '%Y%m%d %T.%f'), '%Y%m%d %T.%f') = seen
    AND from_iso8601_timestamp(to_iso8601(seen)) = seen
    AND from_unixtime(to_unixtime(seen)) = seen
    AND date(parse_datetime(format_datetime(day, 'dd/MMM/yyyy'), 'dd/MMM/yyyy')) = day;
-- row: true | true | 7 | 5
SELECT now() = current_timestamp, current_date = date(localtimestamp),
    date_diff('day', current_date - INTERVAL '7' DAY, current_date), extract(DOW FROM DATE '2024-01-05');

-- The local time of a value in another zone can be read.
-- row: 5 | 2024-01-02 | '02 05:00' | '2024/01/01 15' | 2024-07-01T16:00 | 9
SELECT hour(t AT TIME ZONE 'Asia/Tokyo'), CAST(t AT TIME ZONE 'Asia/Tokyo' AS DATE),
    date_format(t AT TIME ZONE 'Europe/Paris' AT TIME ZONE '+09:00', '%d %H:%i'), format_datetime(at_timezone(t, 'America/New_York'), 'yyyy/MM/dd HH'),
    CAST((t + INTERVAL '6' MONTH) AT TIME ZONE 'America/New_York' AS TIMESTAMP), hour(from_unixtime(0, 'Asia/Tokyo'))
FROM (VALUES TIMESTAMP '2024-01-01 20:00:00') v(t);
-- row: true
SELECT now() AT TIME ZONE 'UTC' = now();

-- Rows of one day share a formatted date, but not a formatted time.
-- duckdb: SELECT strftime(t, '%Y-%m-%d'), strftime(t, '%d %H')
-- duckdb: FROM (SELECT TIMESTAMP '2024-02-28 00:00:00' + i * INTERVAL '7' HOUR AS t FROM range(9) r(i)) hours ORDER BY t
SELECT date_format(t, '%Y-%m-%d'), date_format(t, '%d %H')
FROM (SELECT TIMESTAMP '2024-02-28 00:00:00' + i * INTERVAL '7' HOUR AS t FROM range(9) r(i)) hours ORDER BY t;
