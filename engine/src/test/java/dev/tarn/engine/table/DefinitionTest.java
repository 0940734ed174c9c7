package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionTest extends LakeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            (a INT, A STRING) LOCATION 't'                                               | declared twice
            (a INT) PARTITIONED BY (a STRING) LOCATION 't'                               | declared twice
            (`$path` STRING) LOCATION 't'                                                | hidden
            (a INT) PARTITIONED BY (p ARRAY<INT>) LOCATION 't'                           | ARRAY
            (a INT) PARTITIONED BY (p INT) LOCATION 'one'                                | is a file
            (a INT) LOCATION 'https://files.invalid/t'                                   | https
            (a INT) LOCATION 't' TBLPROPERTIES ('skip.header.line.count'='many')         | skip.header.line.count
            (a INT) STORED AS PARQUET LOCATION 't' TBLPROPERTIES ('table_type'='DELTA')  | DELTA
            (a INT) LOCATION 't' TBLPROPERTIES ('column_mapping'='a,b')                  | column_mapping
            (a INT) STORED AS ORC LOCATION 't'                                           | ORC
            (a INT) STORED AS AVRO LOCATION 't'                                          | Avro
            (a INT) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe' LOCATION 't'   | Regex
            (a INT) STORED AS INPUTFORMAT 'org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat' OUTPUTFORMAT 'x' LOCATION 't' | Symlink
            """)
    void refusesADefinitionNamingTheTableAndTheCause(String rest, String cause) {
        write("one", "1\n");

        assertFails("CREATE EXTERNAL TABLE orders " + rest, "orders", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            STORED AS CSV                                                    | 1,"a,b"     | 1 a,b
            ROW FORMAT DELIMITED FIELDS TERMINATED BY ';' STORED AS CSV      | 1;"a;b"     | 1 a;b
            ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE | 1,"a,b"     | 1 "a
            STORED BY 'com.aliyun.odps.TsvStorageHandler'                    | ~1\ta,b~    | 1 a,b
            STORED BY 'com.aliyun.odps.CsvStorageHandler' WITH SERDEPROPERTIES ('odps.text.option.delimiter'=':') | 1:a | 1 a
            """)
    void readsAndWritesTheDeclaredFormat(String format, String line, String expected) {
        write("t/rows.parquet", line + "\n");
        run("CREATE EXTERNAL TABLE t (id INT, s STRING) " + format
                + " LOCATION 's3://lake/t'; INSERT INTO t VALUES (2, 'z')");

        assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly(expected, "2 z");
    }

    @Test
    void readsEachFileByItsExtensionIfNothingIsDeclared() {
        write("t/a.csv", "1,x\n");
        write("t/b.TSV", "2\ty\n");
        write("t/c.log", "3\u0001z\n");
        run(
                "COPY (SELECT 'p' AS s, 4 AS id) TO 't/d.parquet'; CREATE EXTERNAL TABLE t (id INT, s STRING) LOCATION 't'");

        assertThat(rows("SELECT * FROM t")).containsExactly("1 x", "2 y", "3 z", "4 p");
        write("t/e.json", "[{\"ID\": 5}]");
        assertThat(ids("s IS NULL")).isEqualTo("5");
    }

    @Test
    void writesLikeTheFilesThatAnUndeclaredTableHas() {
        write("tabs/a.tsv", "1\tx\n");
        run("COPY (SELECT 1 AS id, 'x' AS s) TO 'columns/a.parquet'");
        for (String table : List.of("tabs", "columns", "nothing")) {
            run("CREATE EXTERNAL TABLE " + table + " (id INT, s STRING) LOCATION '" + table + "'");
            run("INSERT INTO " + table + " VALUES (2, 'y,z')");
        }

        assertThat(rows("SELECT s, \"$path\" LIKE '%.csv' FROM tabs WHERE id = 2"))
                .containsExactly("y,z true");
        assertThat(rows("SELECT s, \"$path\" LIKE '%.parquet' FROM columns WHERE id = 2"))
                .containsExactly("y,z true");
        assertThat(rows("SELECT s, \"$path\" LIKE '%.txt' FROM nothing")).containsExactly("y,z true");
    }

    @Test
    void changesPropertiesOnlyIfTheyAreValid() {
        partitions("t/k=1", "t/k=2");
        run("""
                CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (k INT) LOCATION 't'
                TBLPROPERTIES ('projection.enabled'='true', 'projection.k.type'='integer', 'projection.k.range'='1,1')
                """);
        assertThat(ids("true")).isEqualTo("1");

        run("ALTER TABLE t SET TBLPROPERTIES ('PROJECTION.K.RANGE'='2,5')");
        assertFails("ALTER TABLE t SET TBLPROPERTIES ('projection.k.range'='five')", "projection.k.range");
        assertFails("MSCK REPAIR TABLE t", "uses partition projection");
        assertFails("ALTER TABLE t ADD PARTITION (k = 1)", "uses partition projection");
        assertFails("ALTER TABLE t DROP PARTITION (k = 1)", "uses partition projection");

        assertThat(ids("true")).isEqualTo("2");
    }

    @Test
    void deletesTheFilesOfManagedTablesOnly() {
        partitions("t");
        run("""
                CREATE EXTERNAL TABLE t (id INT) LOCATION 't';
                CREATE TABLE dropped (id INT); INSERT INTO dropped VALUES (1);
                CREATE TABLE kept AS SELECT * FROM t
                """);
        Path dropped = Path.of(rows("SELECT \"$path\" FROM dropped").get(0));
        Path kept = Path.of(rows("SELECT \"$path\" FROM kept").get(0));

        run("DROP TABLE t; DROP TABLE dropped; DROP TABLE IF EXISTS dropped; CREATE TABLE dropped (id INT)");

        assertThat(folder.resolve("t/rows")).exists();
        assertThat(dropped.toString()).endsWith(".parquet");
        assertThat(dropped).doesNotExist();
        assertThat(rows("SELECT * FROM dropped")).isEmpty();
        assertThat(warnings("SELECT * FROM dropped")).isEmpty();
        assertThat(kept).exists();
        session.close();
        assertThat(kept.getParent().getParent()).doesNotExist();
    }

    @Test
    void keepsNamesApartByDatabaseAndKind() {
        partitions("a", "b");
        run("""
                CREATE DATABASE Sales;
                CREATE EXTERNAL TABLE t (id INT) LOCATION 'a';
                CREATE EXTERNAL TABLE sales.T (id INT) LOCATION 'b';
                CREATE EXTERNAL TABLE IF NOT EXISTS t (other INT) LOCATION 'b';
                CREATE VIEW v AS SELECT id FROM t;
                USE SALES
                """);

        assertThat(rows("SELECT t.id, v.id FROM t, default.v")).containsExactly("2 1");
        assertFails("CREATE TABLE t (id INT)", "exists");
        assertFails("CREATE OR REPLACE VIEW t AS SELECT 1", "exists");
        assertFails("DROP TABLE default.v", "view");
        assertFails("CREATE TABLE nowhere.t (id INT)", "nowhere");
    }

    @Test
    void takesMaxComputeDefinitions() {
        write("t/rows", "1,NULL,2031-01-02 03:04:05\n2.0,\"NULL\",NULL\n");
        run("""
    CREATE EXTERNAL TABLE t (id BIGINT NOT NULL COMMENT 'key', note STRING NULL, seen TIMESTAMP_NTZ)
    STORED BY 'com.aliyun.odps.CsvStorageHandler'
    WITH SERDEPROPERTIES ('odps.text.option.null.indicator'='NULL') LOCATION 't'""");

        assertThat(rows("SELECT * FROM t")).containsExactly("1 null 2031-01-02T03:04:05", "2 NULL null");
        assertFails("INSERT INTO t VALUES (3, 'NULL', NULL)", "text for NULL");
        run("DROP TABLE t PURGE");
        assertFails("SELECT * FROM t", "no table");
    }

    @Test
    void hiveTextReadsWholeNumbersWithAPointButCutsNoFraction() {
        write("t/rows", "7.0\n-30.00\n7.5\n.0\n7.0.0\n");
        run("CREATE EXTERNAL TABLE t (id INT) LOCATION 't'");

        assertThat(rows("SELECT id FROM t")).containsExactly("7", "-30", "null", "null", "null");
    }

    @Test
    void aBinaryFileIsNotTakenForTextEvenInSkippedLines() throws IOException {
        run("""
    COPY (SELECT 1 AS id) TO 'zipped/a.csv.gz';
    COPY (SELECT 1 AS id) TO 'columnar/a.parquet';
    CREATE EXTERNAL TABLE zipped (id INT) LOCATION 'zipped' TBLPROPERTIES ('skip.header.line.count'='1');
    CREATE EXTERNAL TABLE columnar (id INT) LOCATION 'columnar'""");
        Path zipped = Files.move(folder.resolve("zipped/a.csv.gz"), folder.resolve("zipped/stream-1"));
        Files.move(folder.resolve("columnar/a.parquet"), folder.resolve("columnar/000000_0"));

        assertFails("SELECT * FROM zipped", "stream-1", "gzip");
        assertFails("SELECT * FROM columnar", "000000_0", "STORED AS PARQUET");
        Files.move(zipped, folder.resolve("zipped/a.gzip"));
        assertThat(rows("SELECT * FROM zipped")).containsExactly("1");
    }
}
