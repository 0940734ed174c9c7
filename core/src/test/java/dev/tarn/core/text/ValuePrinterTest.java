package dev.tarn.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValuePrinterTest {
    @Test
    void printsWhatValueTextDoes() {
        Random random = new Random(1);
        try (Arena arena = new Arena(MemoryBudget.unlimited())) {
            for (Type type : List.of(
                    Type.BIGINT,
                    Type.DOUBLE,
                    Type.DATE,
                    Type.TIMESTAMP,
                    Type.TIMESTAMP_TZ,
                    Type.decimal(18, 0),
                    Type.decimal(18, 4),
                    Type.decimal(18, 18))) {
                ValuePrinter printer = ValuePrinter.of(type, ZoneOffset.UTC);
                FlatVector slot = new FlatVector(type, arena).reset(1);
                for (int i = 0; i < 10_000; i++) {
                    long number = random.nextLong()
                            >> ((type.equals(Type.DATE) ? 40 : 5) + random.nextInt(type.equals(Type.DATE) ? 24 : 59));
                    Object value =
                            type.isFloating() ? (Object) (number / Math.pow(10, random.nextInt(9))) : (Object) number;
                    slot.set(0, value);
                    TextBuffer out = new TextBuffer();
                    printer.print(slot, 0, out);
                    assertThat(out.toString()).isEqualTo(ValueText.format(type, value, ZoneOffset.UTC));
                }
            }
        }
    }
}
