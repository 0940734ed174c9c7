package dev.tarn.engine.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTableTest extends LakeTest {
    /** The folders that are read come first; each of the others must get the reason, and a remedy that works. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            type=integer;range=1,9;digits=2                    | p=01         | p=10 p=12/sub    | outside the range 1,9
            type=integer;range=0,100;interval=10               | p=0          | p=15 p=25        | off the interval of 10
            type=integer;range=1,12                            |              | p=01 p=09        | wrong padding
            type=integer;range=1,12;digits=2                   |              | p=1 p=9          | wrong padding
            type=enum;values=eu,us                             | p=eu         | p=ap p=o%27b     | not in the enum
            type=date;format=yyyy-MM-dd;range=2031-01-01,NOW   | p=2031-02-01 | p=2030-12-31 p=2031-07-12 | outside the range
            type=date;format=yyyy-MM-dd;range=2031-01-01,NOW;interval=7 | p=2031-01-08 | p=2031-01-09 | off the interval
            type=date;format=yyyy-MM-dd;range=2031-01-01,NOW   |              | p=20310105       | not a date in the format yyyy-MM-dd
            type=date;format=yyyy/MM/dd;range=2031/01/01,NOW;t/${p} | 2031/01/01 | 2030/12/30 2029/01/01 | outside the range
            type=date;format=yyyy-MM-dd;range=2031-01-01,NOW;t/${p} |         | 2031/01/05       | not a date in the format
            type=integer;range=1,9                             |              | 1 2              | does not fit the table's layout
            type=integer;range=1,9;t/${p}                      |              | p=1              | does not fit the table's layout
            """)
    void theRemedyForAProjectionReadsEveryFolder(String properties, String read, String unread, String reason) {
        List<String> folders = Stream.of(((read == null ? "" : read + " ") + unread).split(" "))
                .map(name -> "t/" + name)
                .toList();
        partitions(folders.toArray(String[]::new));
        project(
                "p STRING",
                Stream.of(properties.split(";"))
                        .map(one -> one.startsWith("t/")
                                ? "'storage.location.template'='" + one + "'"
                                : "'projection.p." + one.replace("=", "'='") + "'")
                        .collect(joining(", ")));

        assertThat(problems())
                .hasSize(unread.split(" ").length)
                .allSatisfy((path, problem) -> assertThat(problem).contains(reason));
        assertRemediesRead(folders.size());
    }

    @Test
    void aChangeThatWouldLoseOtherFoldersIsNotOffered() {
        partitions("t/n=01", "t/n=2", "t/n=x", "t");
        write("t/n=3/_SUCCESS", "marker");
        write("t/n=4/empty", "");
        project("n INT", "'projection.n.type'='integer', 'projection.n.range'='1,9', 'projection.n.digits'='2'");
        assertThat(problems()).containsOnlyKeys("t/n=2", "t/n=x", "t");
        assertThat(problems().get("t/n=2")).contains("digits = 2").endsWith("Move the files to " + folder + "/t/n=02");
        assertThat(problems().get("t/n=x")).contains("not an integer").doesNotContain("Run:");
    }

    @Test
    void noRemedyInventsADay() {
        partitions("t/2024/01/05", "t/2024/02/30", "t/2024/03", "t/2024/4/5");
        project(
                "d STRING",
                "'projection.d.type'='date', 'projection.d.format'='yyyy/MM/dd', 'projection.d.range'='2024/01/01,NOW',"
                        + " 'storage.location.template'='t/${d}'");
        assertThat(problems().get("t/2024/02/30"))
                .contains("'2024/02/30'", "not a date")
                .doesNotContain("2024/02/01");
        assertThat(problems().get("t/2024/03")).contains("not a date").doesNotContain("2024/03/01");
        assertThat(problems().get("t/2024/4/5")).endsWith("/t/2024/04/05");
    }

    @Test
    void severalColumnsCanBeAtFaultAndInjectedOnesNeedNoFilter() {
        partitions("t/me/eu-1", "t/you/us-7", "t/you/eu-8");
        project(
                "who STRING, r STRING, n INT",
                "'projection.who.type'='injected', 'projection.r.type'='enum', 'projection.r.values'='eu',"
                        + " 'projection.n.type'='integer', 'projection.n.range'='1,2', 'storage.location.template'='t/${who}/${r}-${n}'");
        assertThat(rows("SHOW PARTITIONS t")).containsExactly("who=me/r=eu/n=1");
        assertThat(problems().get("t/you/us-7"))
                .contains("'us', the value of r, is not in the enum", "'7', the value of n, is outside");
        runRemedies();
        assertThat(ids("who IN ('me', 'you')")).isEqualTo("1 2 3");
    }

    @Test
    void aDiscoveredTableIsToldToRegisterWhatHasAnotherLayout() {
        partitions("t/a=1/b=x/sub", "t/b=y/a=1", "t/2/it's", "t/dt=3/b=x");
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (a INT, b STRING) LOCATION 't'");
        assertThat(problems()).containsOnlyKeys("t/b=y/a=1", "t/2/it's", "t/dt=3/b=x");
        assertThat(problems().get("t/b=y/a=1")).contains("named a=VALUE where this path has 'b=y'");
        assertRemediesRead(4);
    }

    @Test
    void aDiscoveredTableNamesStrayFilesAndValuesThatDoNotFit() {
        partitions("t/a=1/b=x", "t/a=1", "t/a=one/b=x");
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (a INT, b STRING) LOCATION 't'");
        assertThat(problems().get("t/a=1")).contains("above the partitions", "Move the files");
        assertThat(problems().get("t/a=one/b=x")).contains("does not fit the partition column a INTEGER");
    }

    @Test
    void aRegisteredTableNamesWhatIsNotRegistered() {
        partitions("t/p=1", "t/p=2/x", "t/p=2/y", "t/p=__HIVE_DEFAULT_PARTITION__", "t/04");
        run(
                "CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p INT) LOCATION 't'; ALTER TABLE t ADD PARTITION (p = 1)");
        assertThat(problems())
                .hasSize(4)
                .allSatisfy((path, problem) -> assertThat(problem).contains("not registered"));
        assertRemediesRead(5);

        write("t/p=01/rows", "6\n");
        assertThat(problems().get("t/p=01"))
                .contains("p=1 has another folder", "Move the files to " + folder + "/t/p=1");
    }

    @Test
    void aTableWithNoPartitionsReadsAllThatItHolds() {
        partitions("t", "t/sub");
        run("CREATE EXTERNAL TABLE t (id INT) LOCATION 't'");
        assertThat(problems()).isEmpty();
    }

    private void project(String keys, String properties) {
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (" + keys
                + ") LOCATION 't' TBLPROPERTIES ('projection.enabled'='true', " + properties + ")");
    }

    private Map<String, String> problems() {
        Map<String, String> problems = new LinkedHashMap<>();
        session.execute("CHECK TABLE t")
                .rows()
                .forEach(row -> problems.put(
                        folder.relativize(Path.of((String) row.get(0))).toString(), (String) row.get(1)));
        return problems;
    }

    private void runRemedies() {
        for (String problem : problems().values()) {
            assertThat(problem).contains(". Run: ");
            run(problem.substring(problem.indexOf("Run: ") + "Run: ".length()));
        }
        assertThat(problems()).isEmpty();
    }

    private void assertRemediesRead(int folders) {
        runRemedies();
        assertThat(rows("SELECT count(*), count(DISTINCT id) FROM t")).containsExactly(folders + " " + folders);
    }
}
