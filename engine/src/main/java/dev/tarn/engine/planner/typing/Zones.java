package dev.tarn.engine.planner.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Call;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.function.Conversion;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A value keeps no zone, so {@code x AT TIME ZONE z} has a meaning only where its local time is read at once. There it
 * becomes that TIMESTAMP. Anywhere else it runs only if the zone is the session's.
 */
final class Zones {
    private static final Set<String> READ_LOCAL_TIME = Set.of(
            "date",
            "date_format",
            "last_day_of_month",
            "year",
            "year_of_week",
            "yow",
            "quarter",
            "month",
            "week",
            "week_of_year",
            "day",
            "day_of_month",
            "day_of_week",
            "dow",
            "day_of_year",
            "doy",
            "hour",
            "minute",
            "second",
            "millisecond");

    private Zones() {}

    /** Whether all that a call uses of its first operand is the local time. */
    static boolean readsLocalTime(String function, List<Operand> operands) {
        if (function.equals("format_datetime") && operands.size() == 2) {
            return operands.get(1) instanceof Operand.Typed typed
                    && typed.value() instanceof Literal pattern
                    && pattern.value() instanceof Bytes text
                    && !new String(text.array(), UTF_8).toLowerCase(Locale.ROOT).contains("z");
        }
        return !operands.isEmpty() && READ_LOCAL_TIME.contains(function);
    }

    /** The local time of a value that names its zone. Any other value stays as it is. */
    static Operand localTime(Operand value) {
        return value instanceof Operand.Typed typed && typed.value() instanceof Call call && namesZone(call)
                ? Operand.of(new Call(
                        Conversion.WALL_CLOCK.function(),
                        List.of(instant(call), call.arguments().get(1)),
                        Type.TIMESTAMP))
                : value;
    }

    private static Expression instant(Expression value) {
        if (!(value instanceof Call call && namesZone(call))) {
            return value;
        }
        Expression first = call.arguments().get(0);
        if (call.function().equals("with_timezone")) {
            return call;
        }
        return call.function().equals("at_timezone")
                ? instant(first)
                : Expressions.call(call.function(), List.of(first));
    }

    private static boolean namesZone(Call call) {
        return call.arguments().size() == 2
                && (call.function().equals("at_timezone")
                        || call.function().equals("from_unixtime")
                        || call.function().equals("with_timezone"));
    }
}
