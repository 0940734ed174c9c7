package dev.tarn.engine.planner.binding;

import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.typing.Calls;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.engine.planner.typing.Zones;
import dev.tarn.execution.function.ZoneNames;
import java.time.ZoneId;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.jspecify.annotations.Nullable;

/** The functions of time that take a literal as part of their name: a zone, or the digits of {@code localtime(3)}. */
final class TimeOperators {
    private static final Set<String> TAKE_DIGITS = Set.of("current_timestamp", "localtimestamp", "localtime");

    private TimeOperators() {}

    /** Null if the call is an ordinary one. */
    static @Nullable ScalarOperator of(String name, SqlCall call, ZoneId session) {
        if (Zones.takesZone(name) && call.operandCount() == 2 && call.operand(1) instanceof SqlCharStringLiteral text) {
            ZoneId zone = SqlErrors.at(text, () -> ZoneNames.parse(text.getValueAs(String.class)));
            return zone.equals(session.normalized())
                    ? null
                    : new ScalarOperator(name + " " + zone, operands -> Zones.call(name, operands, zone));
        }
        if (TAKE_DIGITS.contains(name)
                && call.operandCount() == 1
                && call.operand(0) instanceof SqlNumericLiteral digits
                && digits.toValue().matches("[0-9]")) {
            Operand now = Calls.call(name, List.of());
            Type type = now.expression().type();
            return new ScalarOperator(name, unused -> Calls.cast(now, type, OptionalInt.of(digits.intValue(true))));
        }
        return null;
    }
}
