package dev.tarn.projection.projected;

import static java.util.Objects.requireNonNull;

import dev.tarn.projection.HiveNames;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The check of an {@code integer} column. */
record IntegerCheck(ColumnProperties properties, IntegerAxis axis) implements ColumnCheck {
    @Override
    public String reason(String text) {
        Long number = ColumnProperties.parseLong(text);
        if (number == null) {
            return "is not an integer";
        }
        StringJoiner reasons = new StringJoiner(" and ");
        if (number < axis.first() || number > axis.limit()) {
            reasons.add("is outside the range " + axis.first() + "," + axis.limit());
        } else if (Long.remainderUnsigned(number - axis.first(), axis.interval()) != 0) {
            reasons.add("is off the interval of " + axis.interval() + " that starts at " + axis.first());
        }
        if (!axis.render(number).equals(text)) {
            reasons.add(
                    "has the wrong padding: with digits = " + axis.digits() + " it is '" + axis.render(number) + "'");
        }
        return reasons.toString();
    }

    @Override
    public boolean recognises(String text) {
        return ColumnProperties.parseLong(text) != null
                && HiveNames.parse(properties.column().type(), text, ZoneOffset.UTC) != null;
    }

    @Override
    public @Nullable String respell(String text) {
        Long number = ColumnProperties.parseLong(text);
        return number == null ? null : axis.render(number);
    }

    @Override
    public List<Map<String, String>> proposals(Collection<String> texts) {
        List<String> numbers = texts.stream().filter(this::recognises).toList();
        return Stream.concat(
                        Stream.of(axis.digits(), 0),
                        numbers.stream().map(String::length).sorted())
                .distinct()
                .map(digits -> proposal(numbers, digits))
                .toList();
    }

    /** The range and the interval that take in the numbers which are padded to these digits. */
    private Map<String, String> proposal(List<String> texts, int digits) {
        long first = axis.first();
        long limit = axis.limit();
        BigInteger interval = BigInteger.valueOf(axis.interval());
        for (String text : texts) {
            long number = requireNonNull(ColumnProperties.parseLong(text));
            if (IntegerAxis.render(number, digits).equals(text)) {
                first = Math.min(first, number);
                limit = Math.max(limit, number);
                interval = interval.gcd(BigInteger.valueOf(number).subtract(BigInteger.valueOf(axis.first())));
            }
        }
        Map<String, String> changes = new LinkedHashMap<>();
        if (first != axis.first() || limit != axis.limit()) {
            changes.put("range", first + "," + limit);
        }
        if (interval.longValue() != axis.interval()) {
            changes.put("interval", interval.toString());
        }
        if (digits != axis.digits()) {
            changes.put("digits", Integer.toString(digits));
        }
        return changes;
    }
}
