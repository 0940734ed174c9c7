package dev.tarn.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class TpchTest {
    private static final double SCALE = 0.01;

    @TestFactory
    Stream<DynamicTest> givesDuckDbsAnswers(@TempDir Path folder) throws IOException, SQLException {
        Connection tarn = Engines.tarn();
        Connection duckDb = Engines.duckDb();
        return Tpch.prepare(folder, SCALE, tarn, duckDb).entrySet().stream()
                .map(query -> dynamicTest(query.getKey(), () -> {
                    Answer expected = Answer.of(duckDb, query.getValue());

                    assertThat(expected.values()).isNotEmpty();
                    assertThat(Answer.of(tarn, query.getValue()))
                            .matches(answer -> answer.agreesWith(expected), expected.toString());
                }))
                .onClose(() -> close(tarn, duckDb));
    }

    static void close(Connection tarn, Connection duckDb) {
        try (tarn) {
            duckDb.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
