CREATE EXTERNAL TABLE visits (url STRING, status INT)
PARTITIONED BY (day DATE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION 's3://logs/visits/'
TBLPROPERTIES (
  'projection.enabled' = 'true',
  'projection.day.type' = 'date',
  'projection.day.range' = '2020/01/01,NOW',
  'projection.day.format' = 'yyyy/MM/dd',
  'storage.location.template' = 's3://logs/visits/${day}/');
