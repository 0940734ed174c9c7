package dev.tarn.stores;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.engine.Session;
import dev.tarn.stores.Relay.Request;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;
import org.apache.hadoop.fs.s3a.impl.AWSClientConfig;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class S3FaultTest extends S3Fixture {
    private static final String TABLE = "CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p INT) LOCATION '@/t';";
    private static final String SUM = "SELECT sum(id) FROM t";
    private static final List<Predicate<Request>> READS =
            List.of(request -> request.lists() && request.has("p=2"), Request::readsData);

    @BeforeEach
    void fill() {
        put("t/p=1/f", "1\n10\n");
        put("t/p=2/f", "2\n20\n");
        run(TABLE);
    }

    @ParameterizedTest
    @CsvSource({
        "403, AccessDenied, ACCESS_DENIED, permission denied",
        "400, ExpiredToken, IO_ERROR, renew",
        "403, InvalidObjectState, IO_ERROR, archived",
        "404, NoSuchBucket, FILE_NOT_FOUND, no such bucket",
        "301, PermanentRedirect, IO_ERROR, fs.s3a.endpoint.region",
        "400, InvalidRequest, IO_ERROR, Not for ***"
    })
    void aRefusalIsAnErrorAndIsNotRepeated(int status, String name, ErrorCode code, String words) {
        relay.on(READS.get(0), 99, request -> request.fail(status, name));
        TarnException failure = failure(SUM);
        assertThat(failure).hasMessageContainingAll(root() + "/t/p=2", words, name);
        assertThat(failure.code()).isEqualTo(code);
        assertThat(relay.count(READS.get(0))).isEqualTo(1);
        relay.on(Request::readsData, 99, request -> request.fail(status, name));
        assertThat(failure(SUM)).hasMessageContaining(words);
    }

    @Test
    void failuresThatPassAreRepeatedWithinABound() {
        List<Relay.Handler> faults =
                List.of(request -> request.fail(500, "InternalError"), Request::cut, request -> {});
        for (Predicate<Request> read : READS) {
            for (Relay.Handler fault : faults) {
                relay.on(read, 2, fault);
                assertThat(run(SUM)).isEqualTo("33");
                relay.on(read, 99, fault);
                assertThat(failure(SUM).code()).isEqualTo(ErrorCode.IO_ERROR);
            }
        }
    }

    @Test
    void throttlingIsWaitedOut() {
        relay.on(READS.get(0), 2, request -> request.fail(503, "SlowDown"));
        assertThat(run(SUM)).isEqualTo("33");
        relay.on(READS.get(0), 99, request -> request.fail(503, "SlowDown"));
        assertThat(failure(SUM)).hasMessageContaining("fewer requests");
    }

    @Test
    void aListingThatDoesNotEndIsNotTakenForAnEmptyOne() {
        for (String body : List.of("", "<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>")) {
            relay.on(READS.get(0), 99, request -> request.reply(200, body));
            assertThat(failure(SUM)).hasMessageContaining("Cannot list");
        }
    }

    @ParameterizedTest
    @CsvSource({"parquet", "csv", "json"})
    void aFileThatFailsWhileColumnsAreFoundDoesNotLoseItsOwn(String format) {
        run("COPY (SELECT 1 AS a) TO '@/u/1.%s'; COPY (SELECT 2 AS a, 3 AS b) TO '@/u/2.%1$s'".formatted(format));
        for (int requests : new int[] {4, 8}) {
            relay.on(
                    request -> request.readsData() && request.has("/2."),
                    requests,
                    request -> request.fail(503, "SlowDown"));
            assertThat(failure("SELECT * FROM read_%s('@/u')".formatted(format)))
                    .hasMessageContaining("fewer requests");
        }
    }

    @Test
    void aListedFileThatIsGoneIsNotSkipped() {
        relay.on(Request::readsData, 99, request -> request.fail(404, "NoSuchKey"));
        assertThat(failure(SUM).code()).isEqualTo(ErrorCode.CONCURRENT_WRITE);
    }

    @Test
    void aSilentServerTimesOut() {
        AWSClientConfig.setMinimumOperationDuration(Duration.ZERO);
        try {
            Session hasty = open(options().withSetting("fs.s3a.connection.timeout", "1s"));
            relay.on(READS.get(0), 1, request -> Thread.sleep(60_000));
            assertThat(run(hasty, TABLE + SUM)).isEqualTo("33");
            assertThat(relay.count(READS.get(0))).isGreaterThan(1);
        } finally {
            AWSClientConfig.resetMinimumOperationDuration();
        }
    }

    @Test
    void aCancelDoesNotWaitForTheServer() throws Exception {
        String insert = "INSERT INTO t VALUES (5, 1)";
        cancelDuring(SUM, Request::lists);
        cancelDuring(SUM, Request::readsData);
        cancelDuring(insert, request -> request.has("partNumber"));
        cancelDuring(insert, request -> request.has(".draft"));
        relay.reset();
        assertThat(run(SUM)).isEqualTo("33");
    }

    private void cancelDuring(String sql, Predicate<Request> kind) throws Exception {
        CountDownLatch waiting = new CountDownLatch(1);
        relay.on(kind, 99, request -> {
            waiting.countDown();
            Thread.sleep(60_000);
        });
        CompletableFuture<TarnException> outcome = CompletableFuture.supplyAsync(() -> failure(sql));
        waiting.await();
        session.cancel();
        assertThat(outcome.get(5, SECONDS).code()).isEqualTo(ErrorCode.CANCELLED);
    }
}
