package dev.tarn.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberRunsTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "-", "007", "-01", " 1", "1 ", "1x", "+", "1e999", "9223372036854775809"})
    void aRunTakesNullsAndEndsAtAnOddSpelling(String odd) {
        for (Type type : List.of(Type.TINYINT, Type.BIGINT, Type.DOUBLE)) {
            assertRunEndsAt(type, odd);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"128", "-129", "1.0"})
    void aRunEndsAtWhatItsTypeCannotHold(String odd) {
        assertRunEndsAt(Type.TINYINT, odd);
    }

    private static void assertRunEndsAt(Type type, String odd) {
        String[] rows = {"0", null, "-12", "100", odd, "5"};
        try (Arena arena = new Arena(MemoryBudget.unlimited())) {
            FlatVector texts = new FlatVector(Type.VARCHAR, arena).reset(rows.length);
            FlatVector values = new FlatVector(type, arena).reset(rows.length);
            for (int row = 0; row < rows.length; row++) {
                texts.set(row, rows[row] == null ? null : ValueText.parse(Type.VARCHAR, rows[row], ZoneOffset.UTC));
            }
            assertThat(ValueParser.of(type, ZoneOffset.UTC).parseLeading(texts, rows.length, values))
                    .isEqualTo(4);
            for (int row = 0; row < 4; row++) {
                assertThat(values.get(row))
                        .isEqualTo(rows[row] == null ? null : ValueText.parse(type, rows[row], ZoneOffset.UTC));
            }
        }
    }
}
