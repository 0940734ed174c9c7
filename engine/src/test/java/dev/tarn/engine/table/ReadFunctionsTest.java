package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.PreparedSql;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadFunctionsTest extends LakeTest {
    private void parquet(String path, String select) {
        run("COPY (SELECT " + select + ") TO '" + path + "'");
    }

    private void csvFiles(String... folders) {
        for (int i = 0; i < folders.length; i++) {
            write(folders[i] + "/rows.csv", "id\n" + (i + 1) + "\n");
        }
    }

    @Test
    void readsAFileAFolderAGlobOrAList() {
        csvFiles("t/a", "t/b", "t/b/c");
        write("t/README.md", "Not data");

        assertThat(rows("SELECT id FROM 't/a/rows.csv'")).containsExactly("1");
        assertThat(rows("SELECT id FROM 't' ORDER BY id")).containsExactly("1", "2", "3");
        assertThat(rows("SELECT id FROM read_csv('t/[b-z]/**/*.csv') ORDER BY id"))
                .containsExactly("2", "3");
        assertThat(rows("SELECT id FROM read_csv(['t/b/rows.csv', 's3://lake/t/a'])"))
                .containsExactly("2", "1");
        assertFails("SELECT * FROM read_csv('t/*.tsv')", "t/*.tsv");
        assertFails("SELECT * FROM 't/README.md'", "read_csv");
    }

    @Test
    void listsAndOpensOnlyWhatSurvivesAndOnlyOnce() {
        run("COPY (SELECT i AS id, i % 3 AS a, i % 4 AS b FROM range(24) r(i)) TO 't' (PARTITION_BY (a, b))");

        for (String source : List.of("'t'", "read_parquet('t/*/*/*.parquet')", "read_parquet('t/**/*.parquet')")) {
            for (String filter : List.of("a = 2 AND b = 3", "a * 10 + b = 23 AND abs(a) > 1")) {
                String query = "SELECT sum(id) FROM " + source + " WHERE " + filter;

                assertThat(rows(query)).containsExactly("34");
                assertThat(counters(query))
                        .as(query)
                        .containsEntry("partitions", 1L)
                        .containsEntry("directories_listed", 3L)
                        .containsEntry("files_opened", 1L);
            }
        }
    }

    @Test
    void infersKeyTypesThatLoseNothing() {
        csvFiles("t/n=-4/d=2031-01-02/z=07/m=1", "t/n=12/d=__HIVE_DEFAULT_PARTITION__/z=11/m=x");

        assertThat(columns("SELECT * FROM read_csv('t')")).endsWith("n BIGINT", "d DATE", "z VARCHAR", "m VARCHAR");
        assertThat(rows("SELECT z FROM read_csv('t') WHERE z < 8")).containsExactly("07");
        assertThat(rows("SELECT z FROM read_csv('t', hive_types = {'Z': 'INT'}) WHERE id = 1"))
                .containsExactly("7");
        assertThat(columns("SELECT * FROM read_csv('t', hive_partitioning = false)"))
                .containsExactly("id BIGINT");
    }

    @Test
    void typesAKeyByThePrunedNamesToo() {
        csvFiles("t/k=10", "t/k=x");

        assertThat(rows("SELECT id FROM read_csv('t') WHERE k < '9'")).containsExactly("1");
    }

    @Test
    void looksIntoPrunedFoldersForATypeThatTheQueryNeeds() {
        csvFiles("t/a=1/k=10/d=2031-01-02", "t/a=2/k=x/d=2031-01-03");

        assertThat(rows("SELECT year(d) FROM read_csv('t') WHERE a = 3")).isEmpty();
        assertThat(rows("SELECT id FROM read_csv('t') WHERE a = 1 AND k = 'x'")).isEmpty();
        assertThat(rows("SELECT id FROM read_csv('t') WHERE a = 1 AND k LIKE '1%'"))
                .containsExactly("1");
    }

    @Test
    void prunesAgainWhenAKeyTurnsOutToHaveAnotherType() {
        csvFiles("t/a=1/k=5", "t/a=2/k=x");
        write("t/a=1/k=10/rows.csv", "id,extra\n3,here\n");

        assertThat(rows("SELECT * FROM read_csv('t') WHERE k < '6' ORDER BY id"))
                .containsExactly("1 null 1 5", "3 here 1 10");
    }

    @Test
    void usesRecordedKeyTypesWhileEveryFolderSuitsThem() throws IOException {
        run("COPY (SELECT 1 AS id, '20' AS s, CAST(3 AS SMALLINT) AS n) TO 't' (PARTITION_BY (s, n))");
        assertThat(columns("SELECT s, n FROM read_parquet('t')")).containsExactly("s VARCHAR", "n SMALLINT");

        parquet("other.parquet", "2 AS id");
        Files.move(
                folder.resolve("other.parquet"),
                Files.createDirectories(folder.resolve("t/s=20/n=03")).resolve("x.parquet"));

        assertThat(rows("SELECT n FROM read_parquet('t') ORDER BY id")).containsExactly("3", "03");
    }

    @Test
    void letsOnlyAKeyUnderAWildcardHideAColumn() {
        write("id=50/k=2/rows.csv", "id,k\n1,9\n");

        assertThat(rows("SELECT * FROM read_csv('id=50/*/*.csv') WHERE id = 1")).containsExactly("1 2");
        assertThat(rows("SELECT * FROM read_csv('id=50/k=2/rows.csv') WHERE k = 9"))
                .containsExactly("1 9");
    }

    @Test
    void refusesFilesAtDifferentDepths() {
        csvFiles("t/a=1/b=1", "t/a=2");

        assertFails("SELECT * FROM read_csv('t')", "b=1/rows.csv", "a=2/rows.csv");
    }

    @Test
    void unitesSchemasByNameAndWidensThem() {
        parquet("a.parquet", "1 AS id, CAST(1.5 AS DECIMAL(2,1)) AS x, DATE '2031-01-02' AS d");
        parquet("b.parquet", "TIMESTAMP '2031-01-02 03:04:05' AS d, 100 AS X, CAST(2 AS BIGINT) AS id, 'new' AS y");

        assertThat(columns("SELECT * FROM '*.parquet'"))
                .containsExactly("id BIGINT", "x DECIMAL(11,1)", "d TIMESTAMP", "y VARCHAR");
        assertThat(rows("SELECT * FROM '*.parquet'"))
                .containsExactly("1 1.5 2031-01-02T00:00 null", "2 100.0 2031-01-02T03:04:05 new");
    }

    @Test
    void namesBothFilesWhereUnitingWouldLoseSomething() {
        parquet("text.parquet", "'1' AS x");
        parquet("double.parquet", "CAST(0.5 AS DOUBLE) AS x");
        parquet("small.parquet", "CAST(3 AS BIGINT) AS x");
        parquet("huge.parquet", "9007199254740993 AS x");

        assertFails("SELECT * FROM read_parquet(['text.parquet', 'small.parquet'])", "text.parquet", "small.parquet");
        assertThat(rows("SELECT * FROM read_parquet(['small.parquet', 'double.parquet'])"))
                .containsExactly("3.0", "0.5");
        assertFails("SELECT * FROM read_parquet(['huge.parquet', 'double.parquet'])", "huge.parquet", "double.parquet");
    }

    @Test
    void failsOnABrokenFileOnlyIfItIsNotPruned() {
        write("t/k=1/bad.parquet", "Not Parquet");
        parquet("t/k=2/good.parquet", "7 AS id");
        write("t/k=1/bad.csv.gz", "Not gzip");
        write("t/k=2/good.csv", "id\n7\n");

        for (String source : List.of("read_parquet('t')", "read_csv('t')")) {
            assertThat(rows("SELECT id FROM " + source + " WHERE k = 2")).containsExactly("7");
            assertThat(rows("SELECT id FROM " + source + " WHERE k IN (SELECT max(range) FROM range(3))"))
                    .containsExactly("7");
            assertThat(rows("SELECT id FROM " + source + " WHERE k = 3")).isEmpty();
            assertFails("SELECT id FROM " + source, "k=1/bad.");
        }
    }

    @Test
    void looksForANamedColumnInPrunedFiles() {
        parquet("t/k=1/old.parquet", "1 AS id");
        parquet("t/k=2/new.parquet", "2 AS id, 'x' AS added, 0 AS unnamed");

        assertThat(rows("SELECT *, added FROM read_parquet('t') WHERE k = 1")).containsExactly("1 null 1 null");
        assertFails("SELECT absent FROM read_parquet('t') WHERE k = 1", "absent");
    }

    @Test
    void addsTheNamesOfFiles() {
        csvFiles("t/k=1", "t/k=2");
        write("named.csv", "filename\nx\n");

        assertThat(rows("SELECT id, filename FROM read_csv('t', filename = true) WHERE filename LIKE '%=2/%'"))
                .containsExactly("2 " + folder + "/t/k=2/rows.csv");
        assertFails("SELECT * FROM read_csv('named.csv', filename = true)", "filename = 'source'");
        assertThat(columns("SELECT * FROM read_csv('named.csv', filename = 'origin', header = true)"))
                .containsExactly("filename VARCHAR", "origin VARCHAR");
    }

    @Test
    void refusesBadOptions() {
        parquet("t/k=1/a.parquet", "1 AS id");

        assertFails("SELECT * FROM read_parquet('t', delim = ',')", "delim", "hive_types");
        assertFails("SELECT * FROM read_csv('t', colour = 'red')", "colour");
        assertFails("SELECT * FROM read_parquet('t', union_by_name = 'perhaps')", "union_by_name");
        assertFails("SELECT * FROM read_parquet('t', hive_types = {'other': 'INT'})", "other", "[k]");
        assertFails("SELECT * FROM read_parquet('t', hive_types = {'k': 'NUMERAL'})", "NUMERAL");
        assertFails("SELECT * FROM read_parquet('t', hive_types = {'k': 'DATE'})", "k=1");
    }

    @Test
    void seesNewFilesWhenAPreparedStatementRunsAgain() {
        csvFiles("t/k=1");
        PreparedSql query = session.prepare("SELECT count(*) FROM read_csv('t') WHERE k > ?");
        assertThat(lines(query.execute(0))).containsExactly("1");

        csvFiles("t/k=1/more", "t/k=2");

        assertThat(lines(query.execute(0))).containsExactly("3");
        assertThat(lines(query.execute(1))).containsExactly("1");
    }

    @Test
    void widensAColumnForAValueThatSamplesMissed() {
        String half = ("1," + "x".repeat(200) + "\n").repeat(45_000);
        write("big.csv", "n,padding\n" + half + half.substring(0, 203 * 3333) + "2.5,x\n" + half);

        assertThat(rows("SELECT max(n) FROM 'big.csv'")).containsExactly("2.5");
        write("streamed.csv", "n,padding\n" + half + half.substring(0, 203 * 3333) + "2.5,x\n" + half);
        assertThat(rows("SELECT n FROM 'streamed.csv'")).hasSize(93_334).contains("2.5");
    }

    @Test
    void aParquetColumnOfOnlyNullsUnitesWithAnyType() {
        run("""
    COPY (SELECT 1 AS id, CAST(NULL AS VARCHAR) AS x) TO 't/a.parquet';
    COPY (SELECT 2 AS id, DATE '2031-01-02' AS x) TO 't/b.parquet';
    COPY (SELECT 3 AS id, CAST(NULL AS INT) AS x) TO 't/c.parquet';
    CREATE EXTERNAL TABLE t (id INT, x DATE) STORED AS PARQUET LOCATION 't';
    SET threads = 1""");

        for (String source : List.of("t", "read_parquet('t')")) {
            assertThat(rows("SELECT * FROM " + source + " ORDER BY id"))
                    .containsExactly("1 null", "2 2031-01-02", "3 null");
        }
        run("COPY (SELECT 4 AS id, 7 AS x) TO 't/d.parquet'");
        assertFails("SELECT * FROM t", "d.parquet", "DATE");
        assertFails("SELECT * FROM read_parquet('t')", "b.parquet", "d.parquet");
    }

    @Test
    void aFolderIncludesTheNamesThatSparkAndHiveGive() {
        for (String name : List.of("part-00000-5f.c000", "000000_0", "log.2031-01-02", "a.CSV", "NOTES.md")) {
            write("t/" + name, "id\n1\n");
        }

        assertThat(rows("SELECT count(*) FROM read_csv('t')")).containsExactly("4");
    }

    @Test
    void aDeclaredDecimalIsNeverRounded() {
        write("exact.csv", "x;y\n1.500;a\n2,25;b\n3e-2;c\n");
        write("finer.csv", "x\n1.505\n");

        assertThat(rows("SELECT x FROM read_csv('exact.csv', types = {'x': 'DECIMAL(4,2)'})"))
                .containsExactly("1.50", "2.25", "0.03");
        assertFails("SELECT x FROM read_csv('finer.csv', types = {'x': 'DECIMAL(4,2)'})", "1.505", "line 2");
    }

    @Test
    void aSecondRowOfHeadingsIsKeptAndTheWarningNamesSkip() {
        write("a.csv", "Region,Sales\nname,amount\na,1\nb,2\n");

        assertThat(rows("SELECT count(*) FROM 'a.csv'")).containsExactly("3");
        assertThat(warnings("SELECT * FROM 'a.csv'")).contains("'amount'", "skip");
        assertThat(rows("SELECT sum(amount) FROM read_csv('a.csv', skip = 1)")).containsExactly("3");
    }

    @Test
    void leavesOutTheColumnsOfFoldersThatAnyClausePrunes() {
        parquet("t/k=1/a.parquet", "7 AS id");
        parquet("t/k=2/b.parquet", "DATE '2031-01-02' AS id");

        for (String query : List.of(
                "SELECT id FROM 't' t JOIN range(1) ON t.k = 1",
                "SELECT id FROM range(1) LEFT JOIN 't' ON k = 1",
                "SELECT id FROM 't' CROSS JOIN range(1) a JOIN range(1) b ON k < 2",
                "SELECT max(id) FROM 't' GROUP BY k HAVING k = 1 AND count(*) > 0",
                "SELECT m FROM (SELECT k, max(id) AS m FROM 't' GROUP BY k) WHERE k = 1",
                "SELECT id FROM (SELECT *, k + 1 AS later FROM 't') WHERE later = 2",
                "WITH w AS (SELECT t.* FROM 't' t, range(1)) SELECT id FROM w WHERE k = 1")) {
            assertThat(rows(query)).as(query).containsExactly("7");
        }
        for (String query : List.of(
                "SELECT id FROM 't' LEFT JOIN range(1) ON k = 1",
                "SELECT id FROM 't' FULL JOIN range(1) ON k = 1",
                "SELECT max(id) FROM 't' GROUP BY ROLLUP (k) HAVING k IS NULL OR k = 1",
                "SELECT id FROM (SELECT id, v.* FROM 't', (VALUES 1) v(k)) WHERE k = 1",
                "SELECT id FROM (SELECT * FROM 't' LIMIT 5) WHERE k = 1")) {
            assertFails(query, "a.parquet", "b.parquet", "no type holds");
        }
    }

    @Test
    void takesTheOptionsOfCsvThatDuckDbScriptsHave() {
        write("t/a.csv", "x,y,z\n1,2,3\n");
        write("t/b.csv", "y,x,z\n5,4,6\n");
        write("bare.csv", "a;b\nc;d\n");

        assertThat(
                        rows(
                                "SELECT one, two, z FROM read_csv('t', names = ['one', 'two'], auto_detect = true, sample_size = -1) ORDER BY z"))
                .containsExactly("1 2 3", "4 5 6");
        assertThat(
                        columns(
                                "SELECT * FROM read_csv('bare.csv', header = false, column_names = ['n'], types = {'n': 'VARCHAR'})"))
                .containsExactly("n VARCHAR", "column1 VARCHAR");
        assertThat(rows("SELECT * FROM read_csv('bare.csv', auto_detect = false, columns = {'s': 'VARCHAR'})"))
                .containsExactly("a;b", "c;d");
        assertFails("SELECT * FROM read_csv('bare.csv', auto_detect = false)", "auto_detect", "columns");
        assertFails("SELECT * FROM read_csv('bare.csv', names = ['a', 'b', 'c'])", "3 names", "2 columns");
        assertFails("SELECT * FROM read_csv('bare.csv', names = ['a', 'A'])", "names", "once");
        assertFails("SELECT * FROM read_csv('bare.csv', sample_size = 'all')", "sample_size");
    }
}
