-- A tour of Tarn. From the root of the checkout: bin/tarn -f testdata/tour.sql

-- An Athena table with partition projection. Its folders, such as eu/2024/03/01, are computed from the properties.
CREATE EXTERNAL TABLE requests (
  time TIMESTAMP,
  verb STRING,
  url STRING,
  status INT,
  bytes BIGINT
)
PARTITIONED BY (region STRING, day DATE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION 'testdata/lake/requests'
TBLPROPERTIES (
  'skip.header.line.count' = '1',
  'projection.enabled' = 'true',
  'projection.region.type' = 'enum',
  'projection.region.values' = 'eu,us',
  'projection.day.type' = 'date',
  'projection.day.range' = '2020/01/01,NOW',
  'projection.day.format' = 'yyyy/MM/dd',
  'storage.location.template' = 'testdata/lake/requests/${region}/${day}/'
);

-- The busiest pages of one day.
SELECT url, count(*) AS hits, sum(bytes) AS bytes
FROM requests
WHERE day = DATE '2024-02-29'
GROUP BY url
ORDER BY hits DESC, url
LIMIT 3;

-- Of thousands of possible folders, that filter lists and reads two.
EXPLAIN ANALYZE SELECT sum(bytes) FROM requests WHERE day = DATE '2024-02-29';

-- Write the logs as Parquet, a folder for each month. The old tree is replaced whole or not at all.
COPY (SELECT *, year(day) AS year, month(day) AS month FROM requests)
TO 'target/tour/requests' (FORMAT parquet, PARTITION_BY (year, month), OVERWRITE);

-- Read it back with no table definition: the keys are discovered from the folders' names.
SELECT year, month, count(*) AS requests, count_if(status >= 400) AS errors
FROM read_parquet('target/tour/requests')
GROUP BY year, month
ORDER BY year, month;
