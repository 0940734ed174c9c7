package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectedTableTest extends LakeTest {
    /** Each property is {@code column.name=value}, but for {@code template=...}, which is relative to the table. */
    private static String definition(String keys, String... properties) {
        StringJoiner all = new StringJoiner(", ", "('projection.enabled'='true', ", ")");
        for (String property : properties) {
            String[] sides = property.split("=", 2);
            all.add(
                    sides[0].equals("template")
                            ? "'storage.location.template'=\"s3://lake/t/" + sides[1] + "\""
                            : "'projection." + sides[0] + "'=\"" + sides[1] + "\"");
        }
        return "CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (" + keys + ") LOCATION 's3://lake/t' TBLPROPERTIES "
                + all;
    }

    private void create(String keys, String... properties) {
        run(definition(keys, properties));
    }

    @Test
    void combinesTheFourTypes() {
        partitions(
                "t/eu/shop/7/2031-07-09", "t/us/mall/8/2031-07-10", "t/us/mall/9/2031-07-10", "t/us/mall/8/2031-07-11");
        create(
                "region STRING, site STRING, node INT, day DATE",
                "region.type=enum",
                "region.values=eu,us",
                "site.type=injected",
                "site.miss=list",
                "node.type=integer",
                "node.range=7,8",
                "day.type=date",
                "day.format=yyyy-MM-dd",
                "day.range=2031-01-01,NOW",
                "template=${region}/${site}/${node}/${day}");

        assertThat(rows("SELECT * FROM t ORDER BY id"))
                .containsExactly("1 eu shop 7 2031-07-09", "2 us mall 8 2031-07-10");
    }

    @Test
    void readsOnlyIntegersOnTheIntervalAndWithTheirPadding() {
        partitions("t/n=005", "t/n=010", "t/n=15", "t/n=012", "t/n=020", "t/n=025");
        create("n INT", "n.type=integer", "n.range=5,20", "n.interval=5", "n.digits=3");

        assertThat(rows("SELECT n FROM t ORDER BY n")).containsExactly("5", "10", "20");
    }

    @ParameterizedTest
    @CsvSource({"0, 3, 20, 100, 1", "3, 003, 020, 100, ''"})
    void comparesIntegersInAStringColumnAsText(int digits, String three, String twenty, String hundred, String above) {
        partitions("t/n=" + three, "t/n=" + twenty, "t/n=" + hundred);
        create("n STRING", "n.type=integer", "n.range=0,500", "n.digits=" + digits);

        assertThat(ids("n > '25'")).isEqualTo(above);
        assertThat(ids("n = '" + twenty + "'")).isEqualTo("2");
    }

    @Test
    void spansAllOfBigint() {
        partitions("t/n=-9223372036854775808", "t/n=-1", "t/n=9223372036854775806");
        create("n BIGINT", "n.type=integer", "n.range=-9223372036854775808,9223372036854775807");

        assertThat(ids("n <> -1")).isEqualTo("1 3");
    }

    @Test
    void trimsAnEnumAndCountsRepeatsOnce() {
        partitions("t/c=oak", "t/c=elm", "t/c=ash");

        assertThat(warnings(definition("c STRING", "c.type=enum", "c.values=oak , elm,oak")))
                .contains("Athena");
        assertThat(ids("true")).isEqualTo("1 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yyyy-MM    | 2030-01,2030-09         | 4 | MONTHS | 2030-01 2030-02 2030-09          | 1 3
            yyyy-MM    | 2031-06,NOW             | 1 |        | 2031-05 2031-07 2031-08          | 2
            yyyy       | 2029,2030               | 1 | DAYS   | 2029 2030 2031                   | 1 2
            yyyyMMdd   | Now-1 week,now + 2 DAYS | 1 |        | 20310702 20310703 20310712       | 2 3
            yyyy/MM/dd | 2031/07/10,NOW          | 1 |        | 2031/07/09 2031/07/10 2031/07/11 | 2
            """)
    void projectsDates(String format, String range, int interval, String unit, String folders, String expected) {
        partitions(Stream.of(folders.split(" ")).map(name -> "t/" + name).toArray(String[]::new));
        List<String> properties = new ArrayList<>(List.of(
                "d.type=date", "d.format=" + format, "d.range=" + range, "d.interval=" + interval, "template=${d}"));
        if (unit != null) {
            properties.add("d.interval.unit=" + unit);
        }
        create("d STRING", properties.toArray(String[]::new));

        assertThat(ids("true")).isEqualTo(expected);
    }

    @Test
    void prunesADateColumnWhateverItsFormat() {
        partitions("t/year=2030/30.11", "t/year=2031/01.01");
        traps("t/year=2030/29.11", "t/year=2031/02.01");
        create("d DATE", "d.type=date", "d.format='year='yyyy/dd.MM", "d.range=year=2030/01.01,NOW", "template=${d}");

        assertThat(rows("SELECT d FROM t WHERE d > DATE '2030-11-29' AND d <= DATE '2031-01-01' ORDER BY id"))
                .containsExactly("2030-11-30", "2031-01-01");
    }

    @Test
    void prunesATimestampColumnWithinAnHour() {
        partitions("t/2031/07/01/23");
        traps("t/2031/07/01/22");
        create(
                "hour TIMESTAMP",
                "hour.type=date",
                "hour.format=yyyy/MM/dd/HH",
                "hour.range=1970/01/01/00,NOW",
                "template=${hour}");

        assertThat(ids("hour >= TIMESTAMP '2031-07-01 22:00:01'")).isEqualTo("1");
    }

    @Test
    void comparesAnUnsortedFormatAsText() {
        partitions("t/d=12-2029", "t/d=01-2031");
        create("d STRING", "d.type=date", "d.format=MM-yyyy", "d.range=01-2029,NOW");

        assertThat(ids("d < '06-2030'")).isEqualTo("2");
    }

    @Test
    void matchesWholeSegmentsWithPlaceholdersInAnyOrder() {
        partitions("t/v2_a/in/2", "t/v22_a/in/22", "t/v2_a_b/in/2", "t/v2_a/in/22");
        create(
                "k STRING, n INT",
                "k.type=enum",
                "k.values=a,a_b",
                "n.type=integer",
                "n.range=1,30",
                "template=v${n}_${k}/in/${n}");

        assertThat(rows("SELECT * FROM t WHERE n = 2 ORDER BY id")).containsExactly("1 a 2", "3 a_b 2");
    }

    @Test
    void takesInjectedValuesFromFiltersParametersAndJoins() {
        partitions("t/user=ann", "t/user=bob", "t/user=van%20Dyk", "t/user=van Dyk");
        traps("t/user=eve");
        create("user STRING", "user.type=injected");

        assertThat(ids("user = 'bob' OR user IN ('ann', 'bob', 'nobody')")).isEqualTo("1 2");
        assertThat(ids("user = ?", "van Dyk")).isEqualTo("3 4");
        assertThat(ids("user IN (SELECT lower(name) FROM (VALUES ('ANN')) v(name))"))
                .isEqualTo("1");
        assertThat(rows("SELECT id FROM (VALUES ('bob'), ('x')) v(name) JOIN t ON user = name"))
                .containsExactly("2");
        assertFails("SELECT id FROM t WHERE user = 'ann' OR id > 1", "user", "injected");

        run("SET debug_pruning = false");
        assertThat(ids("user = 'bob'")).isEqualTo("2");
    }

    @Test
    void refusesAnInjectedValueThatIsNotOneFolder() {
        partitions("t/ann", "other");
        create("user STRING", "user.type=injected", "template=${user}");

        assertFails("SELECT id FROM t WHERE user = '../other'", "../other");
        assertFails("SELECT id FROM t WHERE user = ''", "user");
    }

    @Test
    void limitsHowManyInjectedFoldersAreListed() {
        partitions("t/k=a", "t/k=b", "t/k=c");
        create("k STRING", "k.type=injected", "k.miss=LIST");
        run("SET projection_max_paths = 2");

        assertFails("SELECT count(*) FROM t", "projection-max-paths");
        assertThat(rows("/*+ projection-max-paths=-1 */ SELECT count(*) FROM t"))
                .containsExactly("3");
    }

    @Test
    void costsWhatExistsAndIsSelected() {
        partitions("t/x=3/y=900000000", "t/x=3/y=4", "t/x=999999999/y=4");
        create("x INT, y INT", "x.type=integer", "x.range=0,999999999", "y.type=integer", "y.range=0,999999999");

        assertThat(counters("SELECT sum(id) FROM t"))
                .containsEntry("partitions", 3L)
                .containsEntry("directories_listed", 6L);
        assertThat(counters("SELECT sum(id) FROM t WHERE x = 3 AND y = 4"))
                .containsEntry("partitions", 1L)
                .containsEntry("directories_listed", 1L)
                .containsEntry("files_opened", 1L);
    }

    @Test
    void keepsAlternativesOverTwoKeysApart() {
        partitions("t/x=1/y=2", "t/x=2/y=1");
        traps("t/x=1/y=1", "t/x=2/y=2");
        create("x INT, y INT", "x.type=integer", "x.range=1,2", "y.type=integer", "y.range=1,2");

        assertThat(ids("(x = 1 AND y = 2) OR (x = 2 AND y = 1)")).isEqualTo("1 2");
    }

    @Test
    void prunesByTheClockAndExplainsAValueInAnotherFormat() {
        partitions("t/day=20310708", "t/day=20310710");
        traps("t/day=20310707");
        create("day STRING", "day.type=date", "day.format=yyyyMMdd", "day.range=20300101,NOW");

        assertThat(ids("day > date_format(now() - interval '3' day, '%Y%m%d')")).isEqualTo("1 2");
        assertThat(warnings("SELECT id FROM t WHERE day = '2031/07/08'")).contains("yyyyMMdd");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n.type=integer n.range=1,2 template=fixed             | template
            n.type=integer n.range=1,2 template=${n}/${stranger}  | stranger
            n.range=1,2                                           | projection.n.type
            n.type=integer n.range=2,1                            | projection.n.range
            n.type=integer n.range=1,2 n.interval=0               | projection.n.interval
            n.type=date n.format=yyyyMMdd n.range=20310431,NOW    | projection.n.range
            """)
    void refusesBadPropertiesAtCreation(String properties, String named) {
        assertFails(definition("n STRING", properties.split(" ")), named);
        assertThat(session.tables()).isEmpty();
    }

    @Test
    void aMissingRootDrawsAWarningAndAMissingPartitionDoesNot() {
        run("""
    CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (k STRING) LOCATION 's3://lake/t' TBLPROPERTIES (
      'projection.enabled'='true', 'projection.k.type'='enum', 'projection.k.values'='a,b')""");

        assertThat(warnings("SELECT * FROM t")).contains("s3://lake/t does not exist", "mount");
        partitions("t/k=a");
        assertThat(warnings("SELECT * FROM t WHERE k = 'b'")).isEmpty();
    }

    @Test
    void aPartitionInsideAnotherDrawsAWarning() {
        partitions("t/a/b");
        run("""
    CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (k STRING) LOCATION 't' TBLPROPERTIES (
      'projection.enabled'='true', 'projection.k.type'='enum', 'projection.k.values'='a,a/b',
      'storage.location.template'='t/${k}')""");

        assertThat(warnings("SELECT * FROM t")).contains("once for each set of values");
    }
}
