package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TextSerdeTest extends FormatTest {
    private static final String OPEN_CSV = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'";
    private static final String REGEX = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'";
    private static final String COLLECTIONS = "ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\\\'"
            + " COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY ':'";

    @Test
    void openCsvHasItsOwnQuotesAndEscapes() {
        write("t/a", """
                "x;y";
                "a""b";"c\\"d\\\\";more
                 "e";f"g;h"i
                C:\\temp

                ok;"open
                """);
        declare("a STRING, b STRING", OPEN_CSV + " WITH SERDEPROPERTIES ('separatorChar'='\\;', 'quoteChar'='\\\"')");

        assertThat(rows("SELECT * FROM t"))
                .containsExactly("x;y ", "a\"b c\"d\\", " e f\"g;h\"i", "C:temp null", "null null", "ok null");
        assertThat(warnings("SELECT * FROM t")).contains("not closed", "line 6", "escapeChar", "line 4");
    }

    @Test
    void openCsvReadsEpochNumbersAndRefusesBadOnes() {
        write("t/a", "\"1\",\"18276\",\"1579059880000\"\n,2024-01-05,\"\"\nx,,\n");
        declare("n INT, d DATE, t TIMESTAMP", OPEN_CSV);
        assertFails("SELECT * FROM t", "line 3, column n: 'x'", "use.null.for.invalid.data");

        declare("n INT, d DATE, t TIMESTAMP", OPEN_CSV + " WITH SERDEPROPERTIES ('use.null.for.invalid.data'='true')");
        assertThat(rows("SELECT * FROM t"))
                .containsExactly("1 2020-01-15 2020-01-15T03:44:40", "null 2024-01-05 null", "null null null");
    }

    @Test
    void openCsvWritesOnlyWhatReadsBack() {
        declare("d DATE, t TIMESTAMP, s STRING, u STRING", OPEN_CSV);
        run("INSERT INTO t VALUES (DATE '1969-01-05', TIMESTAMP '2024-01-05 10:00:00.000001', '\"a,\\', ''),"
                + " (NULL, TIMESTAMP '2024-01-05 10:00:00', '', NULL), (NULL, NULL, NULL, NULL)");

        assertThat(rows("SELECT * FROM t"))
                .containsExactly(
                        "1969-01-05 2024-01-05T10:00:00.000001 \"a,\\ ",
                        "null 2024-01-05T10:00  null",
                        "null null null null");
        assertFails("INSERT INTO t VALUES (NULL, NULL, NULL, 'u')", "NULL in column s");
        assertFails("INSERT INTO t VALUES (NULL, NULL, 'a\nb', 'u')", "line break");
    }

    @Test
    void aRegexGivesGroupsAndNullsForOtherLines() {
        write("t/lb.log", "#head\nGET 😀é 200\nget é -\nPUT x\nGET x 200 extra\n");
        run(
                "CREATE EXTERNAL TABLE t (verb STRING, path STRING, status INT) " + REGEX
                        + " WITH SERDEPROPERTIES ('input.regex' = '(?!#)(GET|PUT) (\\\\S+)(?: (\\\\S+))?',"
                        + " 'input.regex.case.insensitive' = 'true') LOCATION 't' TBLPROPERTIES ('skip.header.line.count'='1')");

        assertThat(rows("SELECT * FROM t"))
                .containsExactly("GET 😀é 200", "get é null", "PUT x null", "null null null");
        assertThat(warnings("SELECT * FROM t"))
                .contains("1 line that input.regex", "lb.log, line 5", "line 3, column status");
        assertFails("INSERT INTO t VALUES ('a', 'b', 1)", "read-only");
    }

    @Test
    void aBadRegexIsAnError() {
        write("t/a", "a".repeat(60) + "!\n");

        declare("a STRING", REGEX + " WITH SERDEPROPERTIES ('input.regex' = '((a+)+)+\\\\1')");
        assertFails("SELECT * FROM t", "line 1", "backtracks");
        declare("a STRING, b STRING", REGEX + " WITH SERDEPROPERTIES ('input.regex' = '(.*)')");
        assertFails("SELECT * FROM t", "1 group", "2 columns");
        assertFails(
                "CREATE EXTERNAL TABLE u (a STRING) " + REGEX
                        + " WITH SERDEPROPERTIES ('input.regex' = '(') LOCATION 't'",
                "input.regex");
    }

    @Test
    void hiveTextHasCollections() {
        write("t/a", "1|\\N|x,a:b\\|c|k|a:2,n|1:2\n,,\n\\N,\\N,z|\\N|more\n");
        declare("a ARRAY<INT>, m MAP<STRING,STRING>, s STRUCT<n:STRING, l:ARRAY<INT>>", COLLECTIONS);

        assertThat(json("SELECT * FROM t")).isEqualTo("""
                {"a":[1,null,null],"m":{"a":"b|c","k":null},"s":{"n":"n","l":[1,2]}}
                {"a":[],"m":{},"s":{"n":"","l":null}}
                {"a":null,"m":null,"s":{"n":"z","l":null}}
                """);
        assertThat(warnings("SELECT * FROM t")).contains("2 fields", "line 1, column a");
    }

    @Test
    void nestedHiveTextReadsBackOrIsRefused() {
        String rows = "{\"m\":{\"k:,|\":[{\"a\":\"\\\\N\",\"b\":null}],\"\":[],\"n\":null},\"l\":[\"\",\"\\n\"]}\n";
        String columns = "m MAP<STRING,ARRAY<STRUCT<a:STRING, b:DATE>>>, l ARRAY<STRING>";
        write("source/a.json", rows);
        run("CREATE EXTERNAL TABLE source (" + columns + ") LOCATION 'source'");
        run(
                "CREATE EXTERNAL TABLE t (" + columns + ") " + COLLECTIONS
                        + " LOCATION 't' TBLPROPERTIES ('serialization.escape.crlf' = 'true'); INSERT INTO t SELECT * FROM source");
        assertThat(json("SELECT * FROM t")).isEqualTo(rows);

        for (String refused : List.of("{\"l\":[\"\"]}", "{\"l\":[null]}")) {
            write("source/a.json", refused);
            assertFails("INSERT INTO t SELECT * FROM source", "column l", "could not be read back");
        }
    }

    @Test
    void theLastColumnMayTakeTheRestOfTheLine() {
        write("t/a", "05.01.2024 a b c\n");
        declare(
                "t TIMESTAMP, rest STRING",
                "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES ('field.delim'=' ',"
                        + " 'serialization.last.column.takes.rest'='true', 'timestamp.formats'='dd.MM.yyyy')");

        assertThat(rows("SELECT * FROM t")).containsExactly("2024-01-05T00:00 a b c");
    }

    private void declare(String columns, String format) {
        run("DROP TABLE IF EXISTS t; CREATE EXTERNAL TABLE t (" + columns + ") " + format + " LOCATION 't'");
    }
}
