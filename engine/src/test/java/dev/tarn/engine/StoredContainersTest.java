package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet gives arrays unpacked and maps as dictionaries. The answers are those for computed values. */
class StoredContainersTest {
    private static final Session SESSION = Session.open();

    @BeforeAll
    static void store(@TempDir Path folder) {
        SESSION.execute("""
                CREATE VIEW computed AS SELECT i AS id,
                  CASE WHEN i % 11 = 0 THEN NULL ELSE transform(slice(sequence(0, 5), 1, i % 6),
                    n -> CASE WHEN i < 5000 OR (i + n) % 7 > 0 THEN 't' || CAST((i + n) % 9 AS VARCHAR) END) END AS tags,
                  sequence(i, i + CASE WHEN i % 4000 = 7 THEN 9000 ELSE 1 END) AS numbers,
                  [{n: i % 3, more: [i % 2]}] AS structs,
                  CASE WHEN i % 13 = 0 THEN NULL WHEN i > 5000 AND i % 5 = 0 THEN MAP(ARRAY['a'], ARRAY['x'])
                    ELSE MAP(ARRAY['a', 'b'], ARRAY['y', nullif(CAST(i % 4 AS VARCHAR), '3')]) END AS labels
                FROM range(12000) r(i)""");
        SESSION.execute("COPY (SELECT * FROM computed) TO '" + folder + "/t.parquet' (ROW_GROUP_SIZE 9000)");
        SESSION.execute("CREATE VIEW kept AS SELECT * FROM read_parquet('" + folder + "/t.parquet')");
    }

    @AfterAll
    static void close() {
        SESSION.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT tag, n, count(*), sum(id) FROM $t, UNNEST(tags) WITH ORDINALITY u(tag, n) GROUP BY 1, 2",
                "SELECT id, tag, tags FROM $t, UNNEST(tags) u(tag) WHERE id % 3 = 1",
                "SELECT id, tag FROM $t, UNNEST(tags) u(tag) WHERE id % 50 < 2 AND cardinality(tags) > 2",
                "SELECT tag, count(*) FROM $t LEFT JOIN UNNEST(tags) u(tag) ON true GROUP BY 1",
                "SELECT tag, sum(x) FROM $t, UNNEST(tags) u(tag), UNNEST(numbers) v(x) GROUP BY 1",
                "SELECT sum(x * n), max(n), count(*) FROM $t, UNNEST(numbers) WITH ORDINALITY u(x, n)",
                "SELECT s.n, m, count(*) FROM $t, UNNEST(structs) u(s), UNNEST(s.more) v(m) GROUP BY 1, 2",
                "SELECT id, transform(tags, x -> upper(x)), filter(tags, x -> x > 't' || CAST(id % 9 AS VARCHAR)) FROM $t",
                "SELECT id, CASE WHEN id % 2 = 0 THEN any_match(tags, x -> x = 't1') END FROM $t",
                "SELECT id, element_at(labels, 'b') FROM $t",
                "SELECT element_at(labels, 'c'), count(*) FROM $t GROUP BY 1",
                "SELECT labels['b'], count(*) FROM $t WHERE id % 5 > 0 GROUP BY 1",
                "SELECT id, labels FROM $t WHERE id % 2 = 0"
            })
    void agreesWithComputedValues(String query) {
        String ordered = query + " ORDER BY 1, 2";
        assertThat(SESSION.execute(ordered.replace("$t", "kept")).rows())
                .isNotEmpty()
                .isEqualTo(SESSION.execute(ordered.replace("$t", "computed")).rows());
    }

    @Test
    void aSubscriptFailsOnAMapWithoutItsKey() {
        assertThatThrownBy(() -> SESSION.execute("SELECT max(labels['b']) FROM kept"))
                .hasMessageContaining("element_at");
    }
}
