package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JsonTableTest extends FormatTest {
    private static final String OPENX = "ROW FORMAT SERDE 'org.openx.data.jsonserde.JsonSerDe'";
    private static final String HIVE = "ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'";
    private static final String CLOUDTRAIL = "ROW FORMAT SERDE 'com.amazon.emr.hive.serde.CloudTrailSerde' STORED AS "
            + "INPUTFORMAT 'com.amazon.emr.cloudtrail.CloudTrailInputFormat' OUTPUTFORMAT 'x'";

    @Test
    void keysMatchInAnyCaseAndOrderAndOthersAreSkipped() {
        write("t/a", """
                {"Id": 1, "more": {"deep": [1, {"id": 9}]}, "who": {"Name": "\\u00c5sa\\n", "tags": ["a", null]}}

                {"who": null, "ID": "2"},
                {"who": {}}{"id": 4.0}
                """);
        declare("id INT, who STRUCT<name:STRING, tags:ARRAY<STRING>>", HIVE, "'paths' = 'who,id'");

        assertThat(json("SELECT * FROM t")).isEqualTo("""
                {"id":1,"who":{"name":"Åsa\\n","tags":["a",null]}}
                {"id":2,"who":null}
                {"id":null,"who":{"name":null,"tags":null}}
                {"id":4,"who":null}
                """);
        assertThat(rows("SELECT \"$path\" LIKE '%/t/a' FROM t WHERE id = 2")).containsExactly("true");
    }

    @Test
    void anyValueReadsIntoAStringAndOpenXLowersItsKeys() {
        write("t/a", "{\"s\": {\"Key\" : [1.50, true, null, \"A \\\"b\\\"\"]}, \"m\": {\"Env\": 1e3}}\n");

        declare("s STRING, m MAP<STRING,STRING>", HIVE, "");
        assertThat(rows("SELECT s FROM t")).containsExactly("{\"Key\":[1.50,true,null,\"A \\\"b\\\"\"]}");
        assertThat(json("SELECT m FROM t")).isEqualTo("{\"m\":{\"Env\":\"1e3\"}}\n");

        declare("s STRING, m MAP<STRING,STRING>", OPENX, "");
        assertThat(rows("SELECT s FROM t")).containsExactly("{\"key\":[1.50,true,null,\"A \\\"b\\\"\"]}");
        assertThat(json("SELECT m FROM t")).isEqualTo("{\"m\":{\"env\":\"1e3\"}}\n");
    }

    @Test
    void openXMapsKeys() {
        write("t/a", "{\"URL\": 1, \"Url\": 2, \"a.b\": 3, \"n\": {\"ses:from\": 4}}\n");

        declare(
                "url INT, url2 INT, a_b INT, n STRUCT<sender:INT>",
                OPENX,
                "'case.insensitive' = 'FALSE', 'mapping.url' = 'URL', 'mapping.url2' = 'Url', 'dots.in.keys' = 'true',"
                        + " 'mapping.sender' = 'ses:from'");
        assertThat(json("SELECT * FROM t")).isEqualTo("{\"url\":1,\"url2\":2,\"a_b\":3,\"n\":{\"sender\":4}}\n");

        declare("url INT, a_b INT", OPENX, "");
        assertThat(rows("SELECT a_b FROM t")).containsExactly("null");
        assertFails("SELECT url FROM t", "line 1", "'URL' and 'Url'");
    }

    @Test
    void openXReadsLooseSyntaxLoneElementsAndEpochTimes() {
        write("t/a", "{a: 'x\"y', d: 18276, t: 1579059880000}\n{a: [], d: '', t: 1579059880.5}\n");
        declare("a ARRAY<STRING>, d DATE, t TIMESTAMP", OPENX, "");

        assertThat(json("SELECT * FROM t")).isEqualTo("""
                {"a":["x\\"y"],"d":"2020-01-15","t":"2020-01-15 03:44:40"}
                {"a":[],"d":null,"t":"2020-01-15 03:44:40.5"}
                """);
    }

    @Test
    void timestampsFollowTheTablesFormats() {
        write("t/a", """
                {"t": "05/Jan/2024:10:00:00 +0100"}
                {"t": 1704448800000}
                {"t": "2024-01-05T10:00:00.25Z"}
                {"t": "2024.01.05 10.00.00.5"}
                """);
        declare("t TIMESTAMP", HIVE, "'timestamp.formats' = 'dd/MMM/yyyy:HH:mm:ss Z,millis,YYYY.MM.dd HH.mm.ss.SSS'");

        assertThat(rows("SELECT CAST(t AS VARCHAR) FROM t"))
                .containsExactly(
                        "2024-01-05 09:00:00",
                        "2024-01-05 10:00:00",
                        "2024-01-05 10:00:00.25",
                        "2024-01-05 10:00:00.5");
    }

    @Test
    void aMalformedLineFailsOrBecomesNulls() {
        write(
                "t/a.log",
                "{\"id\": 1}\n{\"id\": 2, \"a\": [\n{\"id\": 3}\noops\n[4]\n{\"id\": 5, \"id\": 6}\n{\"id\": 7");

        declare("id INT, a ARRAY<INT>", OPENX, "");
        assertFails("SELECT * FROM t", "a.log, line 2", "ends inside", "ignore.malformed.json");

        declare("id INT, a ARRAY<INT>", OPENX, "'ignore.malformed.json' = 'true'");
        assertThat(rows("SELECT id, a FROM t"))
                .containsExactly("1 null", "null null", "3 null", "null null", "null null", "5 null", "null null");
        assertThat(warnings("SELECT id FROM t")).contains("4 lines", "a.log, line 2", "1 repeated key");
    }

    @Test
    void aValueOfAnotherTypeFailsOrBecomesNull() {
        write("t/a", "{\"s\": {\"n\": 1}}\n{\"s\": {\"n\": 1.5}}\n{\"s\": [3]}\n");

        declare("s STRUCT<n:INT>", OPENX, "");
        assertFails("SELECT * FROM t", "line 2, column s.n: '1.5' is not a value of type INTEGER");

        declare("s STRUCT<n:INT>", OPENX, "'use.null.for.invalid.data' = 'true'");
        assertThat(json("SELECT * FROM t")).isEqualTo("{\"s\":{\"n\":1}}\n{\"s\":{\"n\":null}}\n{\"s\":null}\n");
        assertThat(warnings("SELECT * FROM t")).contains("2 fields", "line 2");
    }

    @Test
    void nestingPastTheLimitIsRefusedEvenWhereItIsSkipped() {
        write("t/a", "{\"more\": " + "[".repeat(100_000) + "]".repeat(100_000) + "}\n");
        declare("id INT", OPENX, "'ignore.malformed.json' = 'true'");

        assertFails("SELECT count(*) FROM t", "line 1", "limit of 200");
    }

    @Test
    void cloudTrailFilesHoldRecordsAndDigestsNone() {
        write("t/a.json", """
                {"before": {"Records": [1]}, "Records": [
                  {"eventName": "Get", "requestParameters": {"bucketName": "b]"}},
                  {"eventName": "List", "requestParameters": null}], "after": 1}""");
        write("t/b.json", "{\"Records\":[]}");
        write("t/digest.json", "{\"logFiles\": []}");
        declare("eventname STRING, requestparameters STRING", CLOUDTRAIL, "");

        assertThat(rows("SELECT eventname, json_extract_scalar(requestparameters, '$.bucketName') FROM t"))
                .containsExactly("Get b]", "List null");
        assertThat(warnings("SELECT * FROM t")).contains("1 JSON object", "digest.json");
        assertFails("INSERT INTO t VALUES ('a', 'b')", "read-only");

        write("t/b.json", "{\"Records\":[{\"eventName\":\"Put\"}");
        assertFails("SELECT * FROM t", "b.json", "truncated");
    }

    @Test
    void whatIsInsertedReadsBack() {
        String row = "{\"id\":1,\"at\":\"2024-01-05 10:00:00.000001\",\"x\":\"NaN\",\"b\":\"\","
                + "\"n\":{\"s\":\"\\\"\\n\",\"m\":{\"K\":[null,1.50]}}}\n";
        String columns =
                "id INT, at TIMESTAMP, x DOUBLE, b BINARY, n STRUCT<s:STRING, m:MAP<STRING,ARRAY<DECIMAL(20,2)>>>";
        write("source/a", row);
        run("CREATE EXTERNAL TABLE source (" + columns + ") " + HIVE + " LOCATION 'source'");

        for (String serde : List.of(HIVE, OPENX)) {
            declare(
                    columns,
                    serde,
                    "'case.insensitive' = 'false', 'mapping.s' = 'S', 'skip.header.line.count' = '1',"
                            + " 'skip.footer.line.count' = '2', 'write.compression' = 'zstd'");
            run("INSERT OVERWRITE t SELECT * FROM source");
            assertThat(json("SELECT * FROM t")).isEqualTo(row);
        }
        declare(columns, OPENX, "");
        assertFails("INSERT INTO t SELECT * FROM source", "'K'", "case.insensitive");
    }

    private void declare(String columns, String format, String properties) {
        run("DROP TABLE IF EXISTS t; CREATE EXTERNAL TABLE t (" + columns + ") " + format + " LOCATION 't'"
                + (properties.isEmpty() ? "" : " TBLPROPERTIES (" + properties + ")"));
    }
}
