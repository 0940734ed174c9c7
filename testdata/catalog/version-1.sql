-- Made version-1.db, a catalog of format version 1 that every later Tarn must open. Neither file may change.
CREATE DATABASE web COMMENT 'the site' LOCATION 's3://lake/web' WITH DBPROPERTIES ('owner' = 'ops');

CREATE EXTERNAL TABLE web.logs (id INT COMMENT 'the key', tags MAP<STRING, ARRAY<STRUCT<`a b`:VARCHAR(9), n:DECIMAL(9, 2)>>>)
COMMENT 'registered'
PARTITIONED BY (day DATE, region STRING, ratio DOUBLE, amount DECIMAL(30, 2))
CLUSTERED BY (id) SORTED BY (id DESC) INTO 4 BUCKETS
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
STORED AS INPUTFORMAT 'org.apache.hadoop.mapred.TextInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION 's3://lake/logs';

ALTER TABLE web.logs ADD
  PARTITION (day = '2024-01-05', region = 'zürich', ratio = 0.5, amount = 12.34) LOCATION 's3://lake/logs/2024/01'
  PARTITION (day = '1969-12-31', region = '__HIVE_DEFAULT_PARTITION__', ratio = -2, amount = -1) LOCATION 's3://lake/logs/null';

CREATE EXTERNAL TABLE web.days (id INT) PARTITIONED BY (day DATE) STORED AS TEXTFILE LOCATION 's3://lake/days'
TBLPROPERTIES (
  'projection.enabled' = 'true', 'projection.day.type' = 'date', 'projection.day.format' = 'yyyy/MM/dd',
  'projection.day.range' = '2024/01/01,NOW', 'storage.location.template' = 's3://lake/days/${day}');

CREATE TABLE notes (line STRING, seen TIMESTAMP WITH TIME ZONE);

CREATE VIEW recent (n) COMMENT 'since 2024' AS SELECT id FROM web.logs WHERE day >= DATE '2024-01-01';
