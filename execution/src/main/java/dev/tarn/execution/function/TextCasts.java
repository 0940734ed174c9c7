package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofRows;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Type;
import dev.tarn.execution.function.kernel.Kernel;
import dev.tarn.execution.function.kernel.Row;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Casts to and from VARCHAR. */
final class TextCasts {
    private static final int DATE_LENGTH = "2024-01-05".length();

    private TextCasts() {}

    static Kernel fromText(Type type, ZoneId zone, boolean lenient) {
        ValueParser parser = ValueParser.of(type, zone);
        return ofRows(row -> {
            if (row.setParsed(0, parser)) {
                return;
            }
            if (!lenient) {
                throw Failures.invalidCast(Failures.quote(row.string(0)), type);
            }
            row.setNull();
        });
    }

    static Kernel toText(Type type, ZoneId zone) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT -> ofRows(TextCasts::setInteger);
            case DATE -> ofRows(TextCasts::setDate);
            case BINARY -> ofRows(row -> row.setString(row.string(0)));
            default -> ofRows(row -> row.setString(ValueText.format(type, row.value(0), zone)));
        };
    }

    private static void setInteger(Row row) {
        long value = row.getLong(0);
        int sign = value < 0 ? 1 : 0;
        int digits = Decimals.countDigits(value);
        long text = row.allocate(sign + digits);
        Memory.putByte(text, (byte) '-');
        putDigits(text + sign, digits, value);
    }

    private static void setDate(Row row) {
        long day = row.getLong(0);
        long year = Calendar.year(day);
        if (year < 0 || year > 9999) {
            row.setString(ValueText.format(Type.DATE, day, ZoneOffset.UTC));
            return;
        }
        long text = row.allocate(DATE_LENGTH);
        putDigits(text, DATE_LENGTH, year * 1_000_000 + Calendar.month(day) * 1000L + Calendar.dayOfMonth(day));
        Memory.putByte(text + 4, (byte) '-');
        Memory.putByte(text + 7, (byte) '-');
    }

    private static void putDigits(long text, int count, long value) {
        long rest = value;
        for (int i = count - 1; i >= 0; i--, rest /= 10) {
            Memory.putByte(text + i, (byte) ('0' + Math.abs(rest % 10)));
        }
    }
}
