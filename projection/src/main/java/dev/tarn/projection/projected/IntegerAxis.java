package dev.tarn.projection.projected;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.projection.HiveNames;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Evenly spaced integers, both ends included. */
final class IntegerAxis extends IndexedAxis {
    private static final int MAX_DIGITS = 255;

    private final Type type;
    private final long first;
    private final long limit;
    private final long interval;
    private final int digits;

    private IntegerAxis(Type type, long first, long limit, long interval, int digits) {
        this.type = type;
        this.first = first;
        this.limit = limit;
        this.interval = interval;
        this.digits = digits;
    }

    static IntegerAxis of(ColumnProperties properties) {
        Type type = properties.column().type();
        if (!type.isInteger() && type.kind() != Kind.VARCHAR && type.kind() != Kind.DECIMAL) {
            throw properties.invalid("type", "the column is " + type + "; make it an integer or a STRING");
        }
        String[] bounds = properties.require("range").split(",", -1);
        Long first = ColumnProperties.parseLong(bounds[0]);
        Long limit = bounds.length == 2 ? ColumnProperties.parseLong(bounds[1]) : null;
        if (first == null || limit == null) {
            throw properties.invalid("range", "write two 64-bit integers with a comma between, such as '1,12'");
        }
        if (first > limit) {
            throw properties.invalid("range", "it starts after its end");
        }
        IntegerAxis axis = new IntegerAxis(type, first, limit, properties.number("interval", 1, Long.MAX_VALUE), (int)
                properties.number("digits", 0, MAX_DIGITS));
        if (axis.valueOf(axis.text(0)) == null || axis.valueOf(axis.text(axis.last())) == null) {
            throw properties.invalid("range", "it does not fit the column's type, " + type + "; widen the type");
        }
        return axis;
    }

    @Override
    public @Nullable Object valueOf(String text) {
        Long number = ColumnProperties.parseLong(text);
        if (number == null
                || number < first
                || number > limit
                || Long.remainderUnsigned(number - first, interval) != 0
                || !render(number).equals(text)) {
            return null;
        }
        return HiveNames.parse(type, text, ZoneOffset.UTC);
    }

    @Override
    public String describe() {
        return "the integers " + render(first) + " to " + render(limit) + (interval > 1 ? " by " + interval : "")
                + (digits > 1 ? ", padded to " + digits + " digits" : "");
    }

    @Override
    long last() {
        return Long.divideUnsigned(limit - first, interval);
    }

    @Override
    String text(long index) {
        return render(first + index * interval);
    }

    @Override
    Object key(long index) {
        return type.isInteger() ? (Object) (first + index * interval) : super.key(index);
    }

    @Override
    boolean isSorted() {
        return type.kind() != Kind.VARCHAR
                || (first >= 0 && text(0).length() == text(last()).length());
    }

    long first() {
        return first;
    }

    long limit() {
        return limit;
    }

    long interval() {
        return interval;
    }

    int digits() {
        return digits;
    }

    String render(long number) {
        return render(number, digits);
    }

    /** As {@code %0Nd} does, the width counts a minus sign. */
    static String render(long number, int digits) {
        String text = Long.toString(number);
        if (text.length() >= digits) {
            return text;
        }
        return new StringBuilder(text)
                .insert(number < 0 ? 1 : 0, "0".repeat(digits - text.length()))
                .toString();
    }
}
