package dev.tarn.engine.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Result;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyTest extends WriteFixture {
    private static final String TOTALS = "SELECT count(*), sum(id) FROM read_parquet('t/*/*.parquet')";

    private static String copy(int rows, int partitions, String options) {
        return "COPY (SELECT i AS id, i % " + partitions + " AS p FROM range(" + rows + ") r(i))"
                + " TO 't' (PARTITION_BY (p)" + (options.isEmpty() ? "" : ", " + options) + ")";
    }

    @Test
    void interleavedPartitionsGetOneFileEachAndAWarning() {
        run("SET memory_limit = '16MB'; SET copy_max_open_files = 10");
        try (Result result = session.execute(copy(500_000, 500, ""))) {
            assertThat(result.updateCount()).hasValue(500_000);
            assertThat(result.summary())
                    .hasValue("Wrote 500,000 rows in 500 files and 500 partitions to " + folder + "/t");
            assertThat(result.warnings()).singleElement().asString().contains("100 MB");
        }
        assertThat(files("**")).hasSize(500);
        assertThat(rows(TOTALS + " WHERE id % 500 = p")).isEqualTo("[[500000, 124999750000]]");
    }

    @Test
    void rowsSpillWhenTheQueryHoldsMuchOfTheMemory() {
        run("SET memory_limit = '48MB'; SET temp_directory = 'spill'");
        run("COPY (SELECT a.i AS id, a.i % 50 AS p, b.i AS x FROM range(1500000) a(i) JOIN range(500000) b(i)"
                + " ON a.i % 500000 = b.i) TO 't' (PARTITION_BY (p))");
        assertThat(folder.resolve("spill")).isEmptyDirectory();
        assertThat(rows(TOTALS + " WHERE x % 50 = p")).isEqualTo("[[1500000, 1124999250000]]");
    }

    @Test
    void theLimitOnFilesIsExact() {
        assertRefused(copy(10_001, 10_001, ""), "10,000 files");
        run("SET copy_max_files = 20");
        assertRefused(copy(21, 21, ""), "20 files");
        assertThat(folder).isEmptyDirectory();
        run(copy(20, 20, ""));
        assertThat(files("t/*/*.parquet")).hasSize(20);
    }

    @Test
    void anOccupiedTargetIsRefused() {
        run(copy(4, 2, "") + "; COPY (SELECT 1 AS id) TO 'one.csv'");
        assertRefused(copy(8, 2, ""), "holds data", "OVERWRITE");
        assertRefused("COPY (SELECT 2 AS id) TO 'one.csv'", "exists already", "OVERWRITE");
        run("COPY (SELECT id + 2 AS id FROM 'one.csv') TO 'one.csv' (OVERWRITE)");
        assertThat(folder.resolve("one.csv")).content().contains("3");
    }

    @Test
    void markersAndEmptyFilesAreNoData() throws IOException {
        put("t/_SUCCESS", "x");
        put("one.parquet", "");
        run(copy(4, 2, "") + "; COPY (SELECT 1 AS id) TO 'one.parquet'");
        assertThat(rows(TOTALS)).isEqualTo("[[4, 6]]");
        assertThat(rows("SELECT * FROM 'one.parquet'")).isEqualTo("[[1]]");
    }

    @Test
    void appendAddsFilesWhoseKeysAndColumnsAgree() {
        run(copy(4, 2, "APPEND") + ";" + copy(4, 2, "APPEND"));
        run("COPY (SELECT 7 AS p, 10 AS ID) TO 't' (PARTITION_BY (p), APPEND)");
        assertThat(rows(TOTALS)).isEqualTo("[[9, 22]]");
        assertRefused("COPY (SELECT 1 AS id, 2 AS other) TO 't' (PARTITION_BY (other), APPEND)", "(p)", "(other)");
        assertRefused("COPY (SELECT 1 AS id, 2 AS p) TO 't' (APPEND)", "(p)", "nothing");
        assertRefused("COPY (SELECT 1 AS x, 2 AS p) TO 't' (PARTITION_BY (p), APPEND)", "id BIGINT", "x INTEGER");
        assertRefused("COPY (SELECT 1.5 AS id, 2 AS p) TO 't' (PARTITION_BY (p), APPEND)", "id DECIMAL");
        assertRefused("COPY (SELECT 1 AS id, 'x' AS p) TO 't' (PARTITION_BY (p), APPEND)", "p VARCHAR");
        assertRefused("COPY (SELECT 1 AS id, 2 AS P) TO 't' (PARTITION_BY (p), APPEND)", "(p)", "(P)");
        assertRefused(copy(4, 2, "APPEND, FORMAT csv"), "is not CSV");
    }

    @Test
    void appendComparesTheHeadersOfCsv() {
        String copy = "COPY (SELECT 1 AS a, 'x' AS b) TO 'c' (FORMAT csv, APPEND";
        run(copy + ");" + copy + ")");
        assertThat(rows("SELECT * FROM 'c/*.csv'")).isEqualTo("[[1, x], [1, x]]");
        assertRefused(copy + ", DELIMITER ';')", "header");
        assertRefused(copy + ", HEADER false)", "HEADER false");
        assertRefused("COPY (SELECT 'x' AS b, 1 AS a) TO 'c' (FORMAT csv, APPEND)", "(a, b)", "(b, a)");
    }

    @Test
    void overwriteReplacesDataAndKeepsTheRest() throws IOException {
        run(copy(9, 3, "")
                + "; COPY (SELECT 1 AS id) TO 't/loose.parquet'; COPY (SELECT 1 AS id) TO 't/old=1/sub/bare'");
        run("COPY (SELECT 1 AS id) TO 't/archive/kept.parquet'");
        put("t/NOTES.md", "mine");
        put("t/LICENSE", "mine");
        put("t/p=2/_SUCCESS", "mine");
        run(copy(2, 2, "OVERWRITE"));
        assertThat(files("**"))
                .map(file -> file.replaceAll("part-.*", "new"))
                .containsExactly(
                        "t/LICENSE",
                        "t/NOTES.md",
                        "t/archive/kept.parquet",
                        "t/p=0/new",
                        "t/p=1/new",
                        "t/p=2/_SUCCESS");
        put("t/p=1/notes.txt", "mine");
        assertRefused(copy(2, 2, "OVERWRITE"), "notes.txt", "is not PARQUET");
        assertRefused(copy(2, 2, "OVERWRITE_PARTITIONS"), "notes.txt");
    }

    @Test
    void overwritePartitionsReplacesOnlyThoseWrittenInAnySpelling() throws IOException {
        run(copy(9, 3, ""));
        Files.move(folder.resolve("t/p=0"), folder.resolve("t/p=00"));
        run(copy(1, 3, "OVERWRITE_OR_IGNORE"));
        assertThat(rows(TOTALS)).isEqualTo("[[7, 27]]");
        assertRefused(
                "COPY (SELECT 1 AS id, 1 AS p, 1 AS q) TO 't' (PARTITION_BY (p, q), OVERWRITE_PARTITIONS)", "(p, q)");
    }

    @Test
    void overwritePartitionsTellsManyPairsOfKeysApart() {
        String copy = "COPY (SELECT %d AS id, i / 18 AS a, i %% 18 AS b FROM range(324) r(i) WHERE %s)"
                + " TO 't' (PARTITION_BY (a, b), OVERWRITE_PARTITIONS)";
        run(copy.formatted(1, "true") + ";" + copy.formatted(0, "i / 18 <> i % 18"));
        assertThat(rows("SELECT count(*), sum(id) FROM read_parquet('t')")).isEqualTo("[[324, 18]]");
    }

    @Test
    void aFailedOverwriteKeepsTheOldData() {
        run(copy(4, 2, ""));
        assertRefused(
                "COPY (SELECT CAST(CASE WHEN i < 99999 THEN '1' ELSE 'oops' END AS BIGINT) AS id, i % 2 AS p"
                        + " FROM range(100000) r(i)) TO 't' (PARTITION_BY (p), OVERWRITE, ROW_GROUP_SIZE 1000)",
                "oops");
        assertThat(rows(TOTALS)).isEqualTo("[[4, 6]]");
    }

    @Test
    void theTargetMayBeTheFolderBeingRead() {
        run(copy(10, 2, ""));
        run("COPY (SELECT * FROM read_parquet('t/*/*.parquet') WHERE id < 5) TO 't' (PARTITION_BY (p), OVERWRITE)");
        assertThat(rows(TOTALS)).isEqualTo("[[5, 10]]");
    }

    @Test
    void noRowsMakeAnEmptyFolderOrAFileOfColumns() {
        run(copy(4, 2, "") + ";" + copy(0, 2, "OVERWRITE_PARTITIONS"));
        assertThat(files("**")).hasSize(2);
        run(copy(0, 2, "OVERWRITE"));
        assertThat(files("**")).isEmpty();
        run(
                "COPY (SELECT 1 AS a, 2 AS b WHERE false) TO 'e.parquet'; COPY (SELECT 1 AS a, 2 AS b WHERE false) TO 'e.csv'");
        assertThat(rows("SELECT count(a) FROM 'e.parquet'")).isEqualTo("[[0]]");
        assertThat(folder.resolve("e.csv")).hasContent("a,b");
    }

    @Test
    void orderIsKeptInEachPartitionAcrossFiles() {
        run("COPY (SELECT i AS id, i % 3 AS p FROM range(60000) r(i) ORDER BY i DESC)"
                + " TO 't' (PARTITION_BY (p), FORMAT csv, HEADER false, FILE_SIZE_BYTES '40KB')");
        assertThat(files("t/p=1/*.csv")).hasSizeBetween(2, 4);
        assertThat(session.execute("SELECT * FROM read_csv('t/p=1/*.csv', header = false)")
                        .rows())
                .map(row -> -(Long) row.get(0))
                .hasSize(20_000)
                .isSortedAccordingTo(Long::compare);
    }

    @Test
    void aSingleFileKeepsTheOrderOfItsSource() {
        run(
                "COPY (SELECT i FROM range(300000) r(i)) TO 's3://bucket/deep/one.parquet' (ROW_GROUP_SIZE 5000, COMPRESSION zstd)");
        assertThat(session.execute("SELECT i FROM 'bucket/deep/one.parquet'").rows())
                .map(row -> (Long) row.get(0))
                .hasSize(300_000)
                .isSortedAccordingTo(Long::compare);
    }

    @Test
    void keysKeepTheirTypes() {
        run(
                "COPY (SELECT 1 AS id, '10' AS s, true AS b, DATE '2019-11-09' AS d, 1.5 AS x) TO 't' (PARTITION_BY (s, b, d, x))");
        assertThat(files("t/s=10/b=true/d=2019-11-09/x=1.5/*.parquet")).hasSize(1);
        assertThat(rows("SELECT s || '', NOT b, year(d), x * 2 FROM read_parquet('t')"))
                .isEqualTo("[[10, false, 2019, 3.0]]");
    }

    @Test
    void textFormatsFollowTheExtensionAndTheOptions() {
        String copy = "COPY (SELECT * FROM (VALUES (1, NULL), (2, ''), (3, 'a,\"b\"'), (4, ' x ')) v(id, s)) TO ";
        run(copy + "'o.csv.gz';" + copy + "'o.tsv' (HEADER false);" + copy + "'o.json'");
        assertThat(rows("SELECT s FROM 'o.csv.gz' ORDER BY id")).isEqualTo("[[null], [], [a,\"b\"], [ x ]]");
        assertThat(folder.resolve("o.tsv")).content().startsWith("1\t\n2\t\"\"\n");
        assertThat(folder.resolve("o.json")).content().startsWith("{\"id\":1,\"s\":null}\n");
    }

    @Test
    void aLoneColumnOfOnlyNullsIsNotLostInSilence() {
        run("COPY (SELECT nullif(i % 2, 0) AS n, i % 2 AS p FROM range(6) r(i))"
                + " TO 't' (FORMAT csv, HEADER false, PARTITION_BY (p))");

        assertThat(rows("SELECT p, count(*) FROM read_csv('t', header = false) GROUP BY p ORDER BY p"))
                .isEqualTo("[[0, 3], [1, 3]]");
        try (Result result = session.execute("SELECT count(*) FROM read_csv('t')")) {
            assertThat(result.warnings()).singleElement().asString().contains("p=0", "header = false");
        }
    }

    @Test
    void keysCanBeStoredToo() {
        run("COPY (SELECT 1 AS p, 2 AS q) TO 't' (PARTITION_BY (p, q), WRITE_PARTITION_COLUMNS, FORMAT csv)");
        assertThat(folder.resolve(files("t/p=1/q=2/*.csv").get(0))).hasContent("p,q\n1,2");
    }

    @Test
    void aNameTooLongForAFolderIsRefused() {
        assertRefused(
                "COPY (SELECT * FROM (VALUES (1, 'ok'), (2, '" + "x".repeat(300)
                        + "')) v(id, p)) TO 't' (PARTITION_BY (p))",
                "255");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    't' (PARTITION_BY (year(p)))            | expression
                    't' (PARTITION_BY (nope))               | no column nope
                    't' (PARTITION_BY (p, P))               | twice
                    't' (PARTITION_BY (id, p))              | WRITE_PARTITION_COLUMNS
                    't' (COLOUR red)                        | no option COLOUR
                    't' (FORMAT orc)                        | orc
                    't' (APPEND, OVERWRITE)                 | exclude each other
                    't' (OVERWRITE maybe)                   | true or false
                    't' (HEADER)                            | only to CSV
                    't' (ROW_GROUP_SIZE 0)                  | whole number
                    't' (FILE_SIZE_BYTES 'big')             | a size
                    't' (COMPRESSION lzo)                   | lzo
                    't.csv' (ROW_GROUP_SIZE 10)             | only to PARQUET
                    't.csv' (COMPRESSION gzip)              | end the name in .gz
                    't.csv' (DELIMITER ';', SEP ',')        | twice
                    't.csv' (APPEND)                        | single file
                    """)
    void badOptionsAreRefused(String target, String words) {
        assertRefused("COPY (SELECT 1 AS id, 2 AS p) TO " + target, words);
    }

    @Test
    void aNumberDoesNotReplaceThePartitionsOfTextsThatSpellIt() {
        run("COPY (SELECT * FROM (VALUES (1, '01'), (2, '1')) v(id, p)) TO 't' (PARTITION_BY (p))");
        assertRefused(
                "COPY (SELECT 9 AS id, 1 AS p) TO 't' (PARTITION_BY (p), OVERWRITE_PARTITIONS)",
                "p VARCHAR",
                "p INTEGER");
    }

    @Test
    void appendTakesALargerDecimalButNotAFinerOne() {
        run("COPY (SELECT 1.5 AS x) TO 't/' (ROW_GROUP_SIZE 100_000, WRITE_PARTITION_COLUMNS false)");
        run("COPY (SELECT 10.5 AS x) TO 't' (APPEND)");
        assertThat(rows("SELECT x FROM read_parquet('t') ORDER BY x")).isEqualTo("[[1.5], [10.5]]");
        assertRefused("COPY (SELECT 1.25 AS x) TO 't' (APPEND)", "DECIMAL(3,2)");
    }

    @Test
    void appendComparesTheFieldsOfJson() {
        String options = " TO 't' (FORMAT json, COMPRESSION gzip, PARTITION_BY (p), APPEND)";
        run("COPY (SELECT 1 AS a, NULL AS b, 1 AS p)" + options);
        run("COPY (SELECT 'x' AS b, 2 AS a, 2 AS p)" + options);
        assertRefused("COPY (SELECT 1 AS a, 2 AS other, 1 AS p)" + options, "(a, b)", "(a, other)");
        assertRefused("COPY (SELECT 1 AS a, 1 AS p)" + options, "(a, b)");
    }

    @Test
    void aNoteInAPartitionStopsOnlyAWriteThatWouldReplaceIt() throws IOException {
        run("COPY (SELECT 1 AS id, 1 AS p) TO 't' (PARTITION_BY (p))");
        put("t/p=1/NOTES.md", "mine");
        run("COPY (SELECT 2 AS id, 1 AS p) TO 't' (PARTITION_BY (p), APPEND)");
        run("COPY (SELECT 3 AS id, 2 AS p) TO 't' (PARTITION_BY (p), OVERWRITE_PARTITIONS)");
        assertRefused("COPY (SELECT 4 AS id, 1 AS p) TO 't' (PARTITION_BY (p), OVERWRITE_PARTITIONS)", "NOTES.md");
        assertRefused("COPY (SELECT 4 AS id, 3 AS p) TO 't' (PARTITION_BY (p), FORMAT csv, APPEND)", "is not CSV");
        assertThat(rows("SELECT sum(id) FROM 't/*/*.parquet'")).isEqualTo("[[6]]");
    }

    @Test
    void aNewTargetThatIsNamedLikeAPartitionIsAFolder() {
        run("COPY (SELECT 1 AS id) TO 't/p=1.5'; COPY (SELECT 1 AS id) TO 'p=1.csv'");
        assertThat(files("t/p=1.5/*.parquet")).hasSize(1);
        assertThat(files("p=1.csv")).hasSize(1);
    }

    @Test
    void twoColumnsOfOneNameAreRefused() {
        assertRefused("COPY (SELECT 1 AS id, 2 AS ID) TO 't'", "two columns named");
    }

    @Test
    void aBareNullTakesTheTypeThatTheTargetHas() {
        run(copy(4, 2, ""));
        run("COPY (SELECT NULL AS id, NULL AS p FROM range(2) r(i) ORDER BY i) TO 't' (PARTITION_BY (p), APPEND)");
        run("COPY (SELECT NULL AS id, 0 AS p) TO 't' (PARTITION_BY (p), OVERWRITE_PARTITIONS)");
        assertThat(rows("SELECT count(*), sum(id), sum(p) FROM 't'")).isEqualTo("[[5, 4, 2]]");
    }

    @Test
    void refusesFewerOpenFilesThanAWriteNeeds() {
        assertRefused("SET copy_max_open_files = 3", "copy_max_open_files", "from 4");
    }
}
