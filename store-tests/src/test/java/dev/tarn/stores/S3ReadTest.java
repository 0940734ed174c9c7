package dev.tarn.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.ErrorCode;
import dev.tarn.engine.Result;
import dev.tarn.engine.Session;
import dev.tarn.stores.Relay.Request;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class S3ReadTest extends S3Fixture {
    private static final String PROJECTED = """
            CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (a INT, b INT) STORED AS PARQUET LOCATION '@/t'
            TBLPROPERTIES ('projection.enabled'='true', 'projection.a.type'='integer', 'projection.a.range'='0,999',
              'projection.b.type'='integer', 'projection.b.range'='0,999');""";
    private static final String TEXT = "CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p STRING) LOCATION '@/t';";

    @Test
    void aProjectedPointQueryListsOnceAndAsksNothingAboutItsFiles() {
        run(PROJECTED);
        assertThat(relay.requests).isEmpty();
        run("INSERT INTO t VALUES (1, 5, 7), (2, 5, 8), (3, 6, 7); INSERT INTO t VALUES (10, 5, 7)");
        relay.reset();
        assertThat(run("SELECT sum(id) FROM t WHERE a = 5 AND b = 7")).isEqualTo("11");
        assertThat(relay.count(Request::lists)).isEqualTo(1);
        assertThat(relay.count(request -> request.is("HEAD"))).isZero();
        assertThat(relay.count(Request::readsData)).isEqualTo(2);
        // The state of the table and of the bucket, before and after.
        assertThat(relay.requests).hasSize(7);
    }

    @Test
    void candidatesAreProbedOrTheirParentIsListedWhicheverTakesFewerRequests() {
        for (int i = 0; i < 2100; i++) {
            put("t/p=" + i + "/f", i < 100 ? "1\n" : "");
        }
        put("few/p=7/f", "1\n");
        String table = """
                CREATE EXTERNAL TABLE %s (id INT) PARTITIONED BY (p INT) LOCATION '@/%1$s' TBLPROPERTIES
                ('projection.enabled'='true', 'projection.p.type'='integer', 'projection.p.range'='0,99999');""";
        run(table.formatted("t") + table.formatted("few"));

        assertThat(sumAndLists("few WHERE p < 3")).as("a look and three probes").isEqualTo("null in 4");
        assertThat(sumAndLists("few WHERE p < 30"))
                .as("one page and one partition")
                .isEqualTo("1 in 2");
        assertThat(sumAndLists("t WHERE p < 40"))
                .as("one page of three, and 40 probes")
                .isEqualTo("40 in 41");
        assertThat(sumAndLists("t WHERE p = 1 OR p BETWEEN 5000 AND 9000"))
                .as("three pages")
                .isEqualTo("1 in 4");
        assertThat(sumAndLists("t WHERE p = 1 OR p > 5000"))
                .as("too many to spell")
                .isEqualTo("1 in 4");
    }

    private String sumAndLists(String from) {
        relay.reset();
        return run("SELECT sum(id) FROM " + from) + " in " + relay.count(Request::lists);
    }

    @Test
    void textIsExaminedFarBeyondTheThreads() {
        for (int i = 0; i < 24; i++) {
            put("c/" + i + ".csv", "a\n1\n");
            put("j/" + i + ".json", "{\"a\": 1}\n");
        }
        run("SET threads = 1");
        for (String source : new String[] {"read_csv('@/c')", "read_json('@/j')"}) {
            relay.reset();
            relay.on(Request::readsData, 99, request -> {
                Thread.sleep(200);
                request.pass();
            });
            run("DESCRIBE SELECT * FROM " + source);
            assertThat(relay.mostAtOnce.get()).as(source).isGreaterThan(8);
        }
    }

    @Test
    void aLongListingIsPagedAndALimitStopsTheFetching() {
        for (int i = 0; i < 1100; i++) {
            put("t/p=a/" + (10_000 + i), i % 3 == 0 ? i + "\n" : "");
        }
        // A second worker would read on, and move the window, for as long as the first file happens to take.
        assertThat(run(TEXT + "/*+ threads=1 */ SELECT id FROM t LIMIT 1")).isEqualTo("0");
        assertThat(relay.count(Request::readsData)).isLessThan(300);
        relay.reset();
        assertThat(run("SELECT count(*), sum(id) FROM t")).isEqualTo("367 201483");
        assertThat(relay.count(request -> request.has("continuation-token"))).isEqualTo(1);
        relay.on(request -> request.has("continuation-token"), 99, request -> request.fail(500, "InternalError"));
        assertThat(failure("SELECT count(*) FROM t")).hasMessageContaining("Cannot list " + root() + "/t/p=a");
    }

    @Test
    void listingsAndFilesAreFetchedFarBeyondTheThreads() {
        for (int i = 0; i < 40; i++) {
            put("t/p=" + i + "/f", "1\n");
        }
        run(TEXT + "SET threads = 1");
        for (boolean listing : new boolean[] {true, false}) {
            relay.reset();
            relay.on(request -> request.has("p=") && request.lists() == listing, 99, request -> {
                Thread.sleep(400);
                request.pass();
            });
            assertThat(run("SELECT sum(id) FROM t")).isEqualTo("40");
            assertThat(relay.mostAtOnce.get()).isGreaterThan(16);
            assertThat(relay.count(Request::readsData)).isEqualTo(40);
            relay.mostAtOnce.set(0);
            if (listing) {
                assertThat(run("SHOW PARTITIONS t").split("; ", -1)).hasSize(40);
                assertThat(relay.mostAtOnce.get()).isGreaterThan(4);
            }
        }
    }

    @Test
    void largeFilesAreReadInFewRangesWithinTheMemoryLimit() {
        String rows = "(SELECT i AS a, i * 7919 % 1000003 AS b, i * 104729 % 1000003 AS c FROM range(750000) r(i))";
        run("COPY " + rows + " TO '@/big.parquet' (COMPRESSION uncompressed, ROW_GROUP_SIZE 250000)");
        run("COPY " + rows + " TO '@/big.csv'");
        String expected = run("SELECT sum(a), sum(b) FROM " + rows);
        for (String file : new String[] {"big.parquet", "big.csv"}) {
            String query = "SELECT sum(a), sum(b) FROM '@/" + file + "'";
            run(query);
            relay.reset();
            assertThat(run(query)).isEqualTo(expected);
            assertThat(relay.count(Request::readsData)).as(file).isBetween(3L, 8L);
            assertThat(run("/*+ memory_limit=24MB, threads=2 */" + query)).isEqualTo(expected);
        }
    }

    @Test
    void oddKeysAndFolderMarkersWork() {
        put("t/", "");
        put("t/p=empty/", "");
        put("t/p=a b_$folder$", "");
        put("t/p=a b/x y+z", "1\n");
        put("t/p=10:30/100%", "2\n");
        put("t/p=é/sub/%41", "3\n");
        assertThat(run(TEXT + "SELECT id, p, \"$path\" FROM t ORDER BY id"))
                .isEqualTo("1 a b @/t/p=a b/x y+z; 2 10:30 @/t/p=10:30/100%; 3 é @/t/p=é/sub/%41".replace("@", root()));
        assertThat(run("SELECT count(*) FROM read_csv('s3a://" + bucket + "/t/p=a b/x y+z', header = false)"))
                .isEqualTo("1");
    }

    @Test
    void aReplacedFileIsSeenByTheNextStatement() {
        for (int value = 1; value <= 2; value++) {
            run("COPY (SELECT " + value + " AS a) TO '@/f.parquet' (OVERWRITE)");
            assertThat(run("SELECT max(a), sum(a) FROM '@/f.parquet'")).isEqualTo(value + " " + value);
        }
    }

    @Test
    void aFileReplacedDuringAReadIsNeverAMixture() {
        put("t/p=a/f", "1\n".repeat(1_000_000));
        run(TEXT);
        int[] digit = {1};
        Relay.Handler replacing = request -> {
            put("t/p=a/f", (++digit[0] + "\n").repeat(1_000_000));
            request.pass();
        };
        relay.on(request -> request.readsData() && !request.header("Range").contains("=0-"), 1, replacing);
        assertThat(run("SELECT min(id), max(id) FROM t")).isEqualTo("2 2");
        relay.on(request -> request.readsData() && !request.header("Range").contains("=0-"), 99, replacing);
        assertThat(failure("SELECT min(id), max(id) FROM t").code()).isEqualTo(ErrorCode.CONCURRENT_WRITE);
    }

    @Test
    void aMissingLocationWarnsAndAMissingBucketFails() {
        run(PROJECTED);
        try (Result result = session.execute("SELECT * FROM t WHERE a = 1 AND b = 1")) {
            assertThat(result.rows()).isEmpty();
            assertThat(result.warnings()).singleElement().asString().contains("does not exist");
        }
        assertThat(failure("SELECT * FROM 's3://no-such/f.csv'")).hasMessageContaining("no such bucket");
        assertThat(failure("SELECT * FROM '@/f.csv'").code()).isEqualTo(ErrorCode.FILE_NOT_FOUND);
    }

    @Test
    void aMountTakesThePlaceOfAPartOfABucket() throws IOException {
        put("t/p=a/f", "1\n");
        put("t/p=b/f", "2\n");
        Files.writeString(Files.createDirectory(temp.resolve("b")).resolve("g"), "20\n");
        Session mounted = open(options().withMount(root() + "/t/p=b", temp.resolve("b")));
        assertThat(run(mounted, TEXT + "SELECT sum(id) FROM t")).isEqualTo("21");
        assertThat(failure(mounted, "INSERT INTO t VALUES (1, 'b')")).hasMessageContaining("mounted");
    }
}
