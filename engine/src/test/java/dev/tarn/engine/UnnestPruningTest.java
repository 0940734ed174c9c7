package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnnestPruningTest {
    @TempDir
    Path lake;

    @Test
    void filtersOnTheOuterTablePruneThroughUnnestAndLambdas() throws IOException {
        try (Session session = Session.open()) {
            session.execute("COPY (SELECT range AS p, [{n: range}, {n: 10}] AS items FROM range(3)) TO '" + lake
                    + "/t' (PARTITION_BY (p))");
            Files.writeString(lake.resolve("t/p=0/broken.parquet"), "a pruned file is never opened");
            String from = " FROM read_parquet('" + lake
                    + "/t') t CROSS JOIN UNNEST(filter(t.items, x -> x.n < 10)) u(item) WHERE ";

            assertThat(session.execute("SELECT item.n" + from + "p = 2 AND item IS NOT NULL")
                            .rows())
                    .containsExactly(List.of(2L));
            assertThat(session.execute("SELECT sum(item.n)" + from + "any_match([1, 2], wanted -> wanted = p)")
                            .rows())
                    .containsExactly(List.of(3L));
        }
    }
}
