-- bin/tarn types this at a prompt, in an empty folder that is mounted as s3://lake,
-- and archives the classes that it loads.
SELECT 1;

COPY (SELECT i AS id, 'name ' || CAST(i % 7 AS VARCHAR) AS name, i * 0.5e0 AS amount, CAST(i AS DECIMAL(12, 2)) AS price,
             TIMESTAMP '2024-01-01 10:00:00' AS seen, DATE '2024-01-01' AS day, i % 3 AS shard
      FROM range(100) r(i))
TO 'events' (FORMAT parquet, PARTITION_BY (day, shard));

CREATE EXTERNAL TABLE events (id BIGINT, name STRING, amount DOUBLE, price DECIMAL(12, 2), seen TIMESTAMP)
PARTITIONED BY (day STRING, shard INT)
STORED AS PARQUET
LOCATION 'events'
TBLPROPERTIES (
  'projection.enabled' = 'true',
  'projection.day.type' = 'date', 'projection.day.range' = '2024-01-01,NOW', 'projection.day.format' = 'yyyy-MM-dd',
  'projection.shard.type' = 'integer', 'projection.shard.range' = '0,2',
  'storage.location.template' = 'events/day=${day}/shard=${shard}');

SELECT count(*), sum(amount) FROM events WHERE day = '2024-01-01' AND shard = 1;

SELECT name, count(DISTINCT id) AS ids, avg(amount), sum(price), min(year(seen))
FROM read_parquet('events/*/*/*.parquet', hive_partitioning = true)
WHERE shard IN (0, 1) AND name LIKE 'name%' AND id BETWEEN 1 AND 50
GROUP BY name HAVING count(*) > 1 ORDER BY ids DESC LIMIT 3;

COPY (SELECT * FROM (VALUES (1, 'one'), (2, NULL)) v(shard, label)) TO 'shards.csv';

WITH recent AS (SELECT * FROM events WHERE day <= date_format(current_date - INTERVAL '7' DAY, '%Y-%m-%d'))
SELECT e.id, CASE WHEN e.amount > 1 THEN coalesce(s.label, substr(e.name, 1, 4)) END
FROM recent e JOIN 'shards.csv' s ON e.shard = s.shard
WHERE e.id IN (SELECT id FROM events WHERE id < 5)
ORDER BY 1;

CREATE EXTERNAL TABLE days (id BIGINT) PARTITIONED BY (day DATE, shard STRING) STORED AS PARQUET LOCATION 'events'
TBLPROPERTIES (
  'projection.enabled' = 'true',
  'projection.day.type' = 'date', 'projection.day.range' = '2024-01-01,2024-12-31', 'projection.day.format' = 'yyyy-MM-dd',
  'projection.shard.type' = 'enum', 'projection.shard.values' = '0,1,2');

SELECT count(*), sum(id) FROM days WHERE day = DATE '2024-01-01' AND shard = '1';

CREATE EXTERNAL TABLE logs (id INT, line STRING) PARTITIONED BY (kind STRING) LOCATION 'logs';
INSERT INTO logs VALUES (1, 'started', 'app');
EXPLAIN ANALYZE SELECT * FROM logs WHERE kind = 'app';

SELECT name, rank() OVER (PARTITION BY shard ORDER BY id) AS place, ARRAY[id, 1] AS pair FROM events LIMIT 50;
COPY (SELECT id, name FROM events) TO 'events.json';
SELECT max(name) FROM read_json('events.json');
SHOW PARTITIONS logs;
DESCRIBE logs;
.tables
.schema logs
.tree events

.output rows.txt
SELECT * FROM events;
.mode json
SELECT * FROM events;
.mode csv
SELECT * FROM events;

CREATE EXTERNAL TABLE days_in_lake (id BIGINT, amount DOUBLE) PARTITIONED BY (day DATE, shard INT)
STORED AS PARQUET LOCATION 's3://lake/events/';
SELECT count(*), sum(amount), sum(id) FROM days_in_lake WHERE day = DATE '2024-01-01' AND shard = 1;
