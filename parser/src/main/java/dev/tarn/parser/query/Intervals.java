package dev.tarn.parser.query;

import dev.tarn.parser.lexer.Lexeme;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds interval literals. Calcite limits the digits of each unit, so the amount is carried into years or days. */
final class Intervals {
    private static final int LEADING_DIGITS = 10;
    private static final int MILLISECOND_DIGITS = 3;
    /** The most that 64 bits of microseconds hold. */
    private static final BigDecimal MAX_MILLISECONDS = BigDecimal.valueOf(Long.MAX_VALUE / 1000);

    private static final BigDecimal MAX_MONTHS = BigDecimal.valueOf(Integer.MAX_VALUE);

    private enum Unit {
        YEAR(12, ""),
        MONTH(1, "-"),
        QUARTER(3, ""),
        WEEK(7 * 86_400_000L, ""),
        DAY(86_400_000, ""),
        HOUR(3_600_000, " "),
        MINUTE(60_000, ":"),
        SECOND(1000, ":"),
        MILLISECOND(1, "");

        /** In months or in milliseconds. */
        private final long size;
        /** What parts this field from the unit before it, or nothing if it cannot follow one. */
        private final String separator;

        Unit(long size, String separator) {
            this.size = size;
            this.separator = separator;
        }

        boolean countsMonths() {
            return compareTo(QUARTER) <= 0;
        }

        static Unit of(Lexeme word) {
            for (Unit unit : values()) {
                if (word.is(unit.name()) || word.is(unit.name() + "S")) {
                    return unit;
                }
            }
            throw word.expected("YEAR, MONTH, DAY, HOUR, MINUTE or SECOND");
        }
    }

    private Intervals() {}

    static SqlNode one(Lexeme unitName) {
        Unit unit = Unit.of(unitName);
        return literal(1, unit.size, unit.countsMonths(), Nodes.positionOf(unitName));
    }

    /** {@code INTERVAL [-] amount first [TO last]}. */
    static SqlNode literal(
            boolean negative, Lexeme amount, Lexeme first, @Nullable Lexeme last, SqlParserPos position) {
        List<Unit> units = units(first, last == null ? first : last);
        String name = "INTERVAL " + units.get(0) + (last == null ? "" : " TO " + units.get(units.size() - 1));
        Matcher fields = patternOf(units).matcher(amount.text().strip());
        if (!fields.matches()) {
            throw Literals.invalid(amount, name);
        }
        BigDecimal total = BigDecimal.ZERO;
        for (int i = 0; i < units.size(); i++) {
            BigDecimal size = BigDecimal.valueOf(units.get(i).size);
            total = total.add(new BigDecimal(fields.group(i + 2)).multiply(size));
        }
        boolean months = units.get(0).countsMonths();
        if (total.compareTo(months ? MAX_MONTHS : MAX_MILLISECONDS) > 0) {
            throw Literals.invalid(amount, name + ": it is out of range");
        }
        if (total.stripTrailingZeros().scale() > 0) {
            throw Literals.invalid(amount, name + ": an interval is made of whole milliseconds");
        }
        int sign = negative == fields.group(1).equals("-") ? 1 : -1;
        return literal(sign, total.longValue(), months, position);
    }

    private static List<Unit> units(Lexeme first, Lexeme last) {
        int from = List.of(Unit.values()).indexOf(Unit.of(first));
        int to = List.of(Unit.values()).indexOf(Unit.of(last));
        List<Unit> units = List.of(Unit.values()).subList(from, Math.max(from, to) + 1);
        if (to < from || units.stream().skip(1).anyMatch(unit -> unit.separator.isEmpty())) {
            throw first.syntaxError("no interval runs from " + first + " to " + last);
        }
        return units;
    }

    /** Matches the sign and then each field. */
    private static Pattern patternOf(List<Unit> units) {
        StringBuilder pattern = new StringBuilder("([+-]?)");
        for (Unit unit : units) {
            pattern.append(unit == units.get(0) ? "" : unit.separator)
                    .append(unit == Unit.SECOND ? "([0-9]{1,30}(?:\\.[0-9]{1,30})?)" : "([0-9]{1,30})");
        }
        return Pattern.compile(pattern.toString());
    }

    private static SqlNode literal(int sign, long amount, boolean months, SqlParserPos position) {
        if (months) {
            var qualifier = new SqlIntervalQualifier(TimeUnit.YEAR, LEADING_DIGITS, TimeUnit.MONTH, -1, position);
            return SqlLiteral.createInterval(sign, amount / 12 + "-" + amount % 12, qualifier, position);
        }
        Duration span = Duration.ofMillis(amount);
        String text = String.format(
                Locale.ROOT,
                "%d %02d:%02d:%02d.%03d",
                span.toDays(),
                span.toHoursPart(),
                span.toMinutesPart(),
                span.toSecondsPart(),
                span.toMillisPart());
        var qualifier =
                new SqlIntervalQualifier(TimeUnit.DAY, LEADING_DIGITS, TimeUnit.SECOND, MILLISECOND_DIGITS, position);
        return SqlLiteral.createInterval(sign, text, qualifier, position);
    }
}
