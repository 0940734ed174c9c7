CREATE VIEW a AS SELECT * FROM '${lake}/a.parquet';
CREATE VIEW b AS SELECT * FROM '${lake}/b.parquet';
CREATE VIEW customers AS SELECT * FROM '${lake}/customers.parquet';
CREATE VIEW doubles AS SELECT * FROM '${lake}/doubles.parquet';

-- duckdb: CREATE VIEW keyed AS FROM read_parquet('${lake}/keyed/*/*', hive_types = {x: INTEGER});
CREATE EXTERNAL TABLE keyed (y INT) PARTITIONED BY (x INT) STORED AS PARQUET LOCATION '${lake}/keyed';

-- duckdb: CREATE VIEW orders AS SELECT * EXCLUDE (year, month), year, month FROM read_parquet('${lake}/orders/*/*/*');
CREATE EXTERNAL TABLE orders (
    id BIGINT, customer INT, status STRING, quantity SMALLINT, price DECIMAL(9,2), wide DECIMAL(30,3), weight DOUBLE,
    day DATE, seen TIMESTAMP)
PARTITIONED BY (year INT, month INT) STORED AS PARQUET LOCATION '${lake}/orders'
TBLPROPERTIES (
    'projection.enabled' = 'true',
    'projection.year.type' = 'integer', 'projection.year.range' = '2020,2030',
    'projection.month.type' = 'integer', 'projection.month.range' = '1,12');
