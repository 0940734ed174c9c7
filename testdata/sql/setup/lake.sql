COPY (FROM (VALUES (0, 1), (1, 1), (1, 1), (2, NULL), (2, 3), (3, 0), (NULL, 2), (NULL, NULL), (4, 4)) v(x, y))
TO '${lake}/a.parquet';

COPY (SELECT x::BIGINT AS x, y::SMALLINT AS y FROM (VALUES (1, 2), (2, 2), (2, 0), (3, NULL), (5, 1), (NULL, 3)) v(x, y))
TO '${lake}/b.parquet';

COPY (FROM (VALUES (0, 0), (1, 3), (1, NULL), (2, 2), (2, 4), (4, 1), (NULL, 1)) v(x, y))
TO '${lake}/keyed' (FORMAT parquet, PARTITION_BY (x));

COPY (
    SELECT i::INTEGER AS id,
        CASE WHEN i % 11 > 0 THEN ['Ann', 'Bob', 'Chloé', '大輔', 'ann', '', 'Zoë 😀'][i % 7 + 1] || (i // 7) END AS name,
        CASE WHEN i % 13 > 0 THEN ['DE', 'FR', 'JP', 'US'][i % 4 + 1] END AS country,
        i % 3 = 0 AS active
    FROM range(120) r(i)
) TO '${lake}/customers.parquet';

COPY (
    SELECT i AS id,
        CASE WHEN i % 17 > 0 THEN (i * 7 % 130)::INTEGER END AS customer,
        ['new', 'paid', 'sent', 'paid', NULL][i % 5 + 1] AS status,
        (i % 9)::SMALLINT AS quantity,
        CASE WHEN i % 23 > 0 THEN ((i * 37 % 10000) * 0.01)::DECIMAL(9,2) END AS price,
        (i::HUGEINT * 10000000000000000000 + i)::DECIMAL(30,3) AS wide,
        CASE WHEN i % 19 > 0 THEN (i * 13 % 1000 - 200) * 0.25::DOUBLE END AS weight,
        DATE '2023-11-01' + (i % 150)::INTEGER AS day,
        TIMESTAMP '2024-01-01 00:00:00' + to_microseconds(i * 987654321) AS seen,
        year(day)::INTEGER AS year,
        month(day)::INTEGER AS month
    FROM range(9000) r(i)
) TO '${lake}/orders' (FORMAT parquet, PARTITION_BY (year, month), ROW_GROUP_SIZE 2048);

COPY (FROM (VALUES (1, 'NaN'::DOUBLE), (2, 'Infinity'), (3, '-Infinity'), (4, 0.0), (5, '-0.0'), (6, 1.5), (7, NULL), (8, 'NaN')) v(id, d))
TO '${lake}/doubles.parquet';

COPY (SELECT i AS id, {a: i % 3, b: 'b' || i, c: i * 2} AS s FROM range(6) r(i)) TO '${lake}/structs.parquet';

COPY (SELECT 1 AS id, [1, 2] AS list) TO '${lake}/nested.parquet';
