package dev.tarn.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.table.StorageFormat;
import dev.tarn.parser.OptionValue.Text;
import dev.tarn.parser.OptionValue.TextList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementTest {
    private static final TableName TABLE = new TableName(null, "t");

    @Test
    void externalTableInHivesLexicon() {
        var table = (Statement.CreateTable) Parser.parse("""
                CREATE EXTERNAL TABLE IF NOT EXISTS `logs.Visits` ( # it's a comment
                  `cs(User-Agent)` string COMMENT "who; or what", date DATE, 2xx decimal, price DECIMAL(38, 2),
                  request struct<`from`:varchar(9), headers:array<map<string,timestamp>>>)
                COMMENT 'visits' PARTITIONED BY (year INT)
                CLUSTERED BY (date) SORTED BY (price DESC) INTO 4 BUCKETS
                ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\001' ESCAPED BY '\\\\' NULL DEFINED AS "\\t"
                STORED AS textfile LOCATION "s3://b/p"
                TBLPROPERTIES ('a'='\\'y=\\'\\;\\u00e9', "b" = '''y''' 'z', 'c'=-1);""");

        assertThat(table.name()).isEqualTo(new TableName("logs", "Visits"));
        assertThat(table.ifNotExists()).isTrue();
        assertThat(table.declaration().dataColumns().toString())
                .isEqualTo("[cs(User-Agent) VARCHAR, date DATE, 2xx DECIMAL(10,0), price DECIMAL(38,2),"
                        + " request STRUCT<from:VARCHAR,headers:ARRAY<MAP<VARCHAR,TIMESTAMP>>>]");
        assertThat(table.declaration().partitionColumns().toString()).isEqualTo("[year INTEGER]");
        Map<String, String> delimiters =
                Map.of("field.delim", "\1", "escape.delim", "\\", "serialization.null.format", "\t");
        assertThat(table.declaration().format())
                .isEqualTo(new StorageFormat(StorageFormat.DELIMITED_SERDE, delimiters, "TEXTFILE", null, null, null));
        assertThat(table.location()).isEqualTo("s3://b/p");
        assertThat(table.declaration().properties()).isEqualTo(Map.of("a", "'y=';é", "b", "'y'z", "c", "-1"));
    }

    @Test
    void serdesAndHandlers() {
        var table = (Statement.CreateTable) Parser.parse("CREATE TABLE t (a INT) ROW FORMAT SERDE 's' WITH"
                + " SERDEPROPERTIES ('r' = '\\\"(\\\\d+)') STORED AS INPUTFORMAT 'i' OUTPUTFORMAT 'o'");
        assertThat(table.declaration().format())
                .isEqualTo(new StorageFormat("s", Map.of("r", "\"(\\d+)"), null, "i", "o", null));
        assertThat(table.location()).isNull();

        table = (Statement.CreateTable) Parser.parse("CREATE EXTERNAL TABLE t (a INT) STORED BY 'h' LOCATION 't'");
        assertThat(table.declaration().format().storageHandler()).isEqualTo("h");
    }

    @Test
    void theQueryOfADefinitionIsInTrinosLexicon() {
        var table = (Statement.CreateTableAs)
                Parser.parse("CREATE TABLE \"t\" WITH (Format = '\\', partitioned_by = ARRAY['p']) AS SELECT \"a\", ?");
        assertThat(table.name()).isEqualTo(TABLE);
        assertThat(table.options())
                .isEqualTo(Map.of("format", new Text("\\"), "partitioned_by", new TextList(List.of("p"))));
        assertThat(table.query().parameterCount()).isEqualTo(1);

        var view = (Statement.CreateView) Parser.parse("CREATE OR REPLACE VIEW t (x) AS SELECT '\\' \"#\";");
        assertThat(view.sql()).isEqualTo("SELECT '\\' \"#\"");
        assertThat(view.columns()).containsExactly("x");

        table = (Statement.CreateTableAs) Parser.parse("CREATE TABLE t AS SELECT 1 WITH NO DATA");
        assertThat(table.query().node().toString()).endsWith("WHERE FALSE");
    }

    @Test
    void copy() {
        var copy = (Statement.Copy)
                Parser.parse("COPY db.t TO 'out' (FORMAT csv, PARTITION_BY (year, \"a b\"), APPEND, DELIMITER = ';')");
        assertThat(copy.query().node().toString()).isEqualToIgnoringWhitespace("SELECT * FROM `db`.`t`");
        assertThat(copy.path()).isEqualTo("out");
        assertThat(copy.partitionBy()).containsExactly("year", "a b");
        assertThat(copy.options())
                .isEqualTo(Map.of("format", new Text("csv"), "append", new Text("true"), "delimiter", new Text(";")));
    }

    @Test
    void insert() {
        var insert = (Statement.Insert) Parser.parse(
                "INSERT OVERWRITE TABLE t PARTITION (a = -1, b = DATE '2024-01-05', c) (x, c) VALUES (1, 2)");
        assertThat(insert.overwrite()).isTrue();
        assertThat(insert.partition())
                .containsExactly(
                        new PartitionKey("a", "-1"), new PartitionKey("b", "2024-01-05"), new PartitionKey("c", null));
        assertThat(insert.columns()).containsExactly("x", "c");
        assertThat(((Statement.Insert) Parser.parse("INSERT INTO t (SELECT 1)")).columns())
                .isEmpty();
    }

    @Test
    void hintsLeadAStatementOrFollowExplain() {
        var hinted = (Statement.Hinted)
                Parser.parse("/*+ Projection-Max-Paths=-1 */ EXPLAIN ANALYZE /*+ a = 'b' */ SELECT 1");
        assertThat(hinted.settings()).isEqualTo(Map.of("projection_max_paths", "-1", "a", "b"));
        assertThat(((Statement.Explain) hinted.statement()).analyze()).isTrue();
    }

    @Test
    void shortStatements() {
        Map.of(
                        "SET Memory_Limit = '64MB'", new Statement.Set("memory_limit", "64MB"),
                        "SET fs.s3a.path.style TO -1.5GB", new Statement.Set("fs.s3a.path.style", "-1.5GB"),
                        "SET TIME ZONE 'UTC'", new Statement.Set("time_zone", "UTC"),
                        "USE `web`", new Statement.Use("web"),
                        "CREATE SCHEMA IF NOT EXISTS web WITH DBPROPERTIES (a = 'b')",
                                new Statement.CreateDatabase("web", true, null, null, Map.of("a", "b")),
                        "DROP TABLE IF EXISTS t", new Statement.DropTable(TABLE, true),
                        "DROP VIEW t", new Statement.DropView(TABLE, false),
                        "ALTER TABLE t SET TBLPROPERTIES ('a'=\"b\")",
                                new Statement.AlterTable(TABLE, new Alteration.SetProperties(Map.of("a", "b"))),
                        "ALTER TABLE t DROP IF EXISTS PARTITION (p != 1)",
                                new Statement.AlterTable(
                                        TABLE,
                                        new Alteration.DropPartitions(
                                                true, List.of(List.of(new KeyCondition("p", "<>", "1"))))),
                        "MSCK REPAIR TABLE t", new Statement.AlterTable(TABLE, new Alteration.Repair(true, false)))
                .forEach((sql, statement) -> assertThat(Parser.parse(sql)).isEqualTo(statement));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '~', textBlock = """
            COPY t TO 't' (PARTITION_BY (a, year(d)))          @ not an expression; add it to the query: COPY (SELECT *, year(d) AS
            COPY t TO 't' (APPEND, append)                     @ the option 'append' is given twice
            INSERT INTO t PARTITION (p = NULL) SELECT 1        @ write PARTITION (p) and let the query supply it
            CREATE EXTERNAL TABLE t (a INT)                    @ needs LOCATION
            CREATE TABLE t (a INT) LOCATION 'a' LOCATION 'b'   @ already has a clause that starts with LOCATION
            CREATE TABLE t (a INTT)                            @ column 19: there is no type 'INTT'
            CREATE TABLE t (a INT b INT)                       @ expected ',' or ')' but found 'b'
            ALTER TABLE t SET TBLPROPERTIES ('a'='b' 'c'='d')  @ expected ',' or ')' but found a string
            /*+ fast */ SELECT 1                               @ name=value
            SHOW GRANTS                                        @ Tarn does not support SHOW GRANTS
            SHOW PARTITIONS t WHERE p = = 1                    @ line 1, column 29
            ALTER TABLE t ADD PARTITION (p = NULL)             @ NULL is written '__HIVE_DEFAULT_PARTITION__'
            ALTER TABLE t PARTITION (p = 1) ADD COLUMNS (a INT) @ a partition takes SET LOCATION or RENAME
            ALTER TABLE t SET FILEFORMAT ORC                   @ Tarn does not support ALTER TABLE ... SET FILEFORMAT
            """)
    void refusal(String sql, String message) {
        assertThatThrownBy(() -> Parser.parse(sql)).hasMessageContaining(message);
    }
}
