package dev.tarn.storage.parquet.read;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.metadata.Leaf.Form;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The way from a file's physical values to the table's type. It keeps their order, and changes no number. */
final class Conversion {
    private final List<Step> steps = new ArrayList<>();
    /** Whether the steps so far give 128-bit integers. */
    private boolean wide;

    private Conversion() {}

    /** Null if the types do not go together. */
    static @Nullable Conversion of(Leaf leaf, Type target) {
        Conversion conversion = new Conversion();
        conversion.interpret(leaf);
        return conversion.widen(leaf, target) ? conversion : null;
    }

    List<Step> steps() {
        return steps;
    }

    private void interpret(Leaf leaf) {
        switch (leaf.form()) {
            case DIRECT, ALWAYS_NULL -> {}
            case MILLIS -> steps.add(Step.multiply(1000));
            case NANOS -> steps.add(Step.nanosToMicros());
            case FLOAT16 -> steps.add(Step.float16ToDouble());
            case UUID -> steps.add(Step.uuidToText());
            case UNSIGNED -> {
                wide = leaf.valueBytes() == 8;
                steps.add(wide ? Step.longToInt128(false) : Step.zeroExtendInt());
            }
            case BIG_ENDIAN -> {
                wide = !leaf.isShortBigEndian();
                if (wide) {
                    steps.add(Step.bigEndianToInt128());
                }
            }
        }
    }

    private boolean widen(Leaf leaf, Type target) {
        Type source = leaf.type();
        if (isExact(source) && isExact(target)) {
            if (target.scale() < source.scale()) {
                return false;
            }
            if (target.isInteger()) {
                toInteger(leaf, target);
            } else {
                toDecimal(leaf, target);
            }
            return true;
        }
        if (isExact(source) && source.scale() == 0 && target.isFloating()) {
            toLong();
            steps.add(Step.toFloating(target.kind() == Kind.REAL));
            return true;
        }
        if (source.kind() == Kind.DATE && isTimestamp(target)) {
            steps.add(Step.multiply(Values.MICROS_PER_DAY));
            return true;
        }
        if (target.kind() == Kind.TIME) {
            steps.add(Step.checkRange(0, Values.MICROS_PER_DAY - 1));
        }
        return source.equals(target)
                || (source.kind() == Kind.REAL && target.kind() == Kind.DOUBLE)
                || (isTimestamp(source) && isTimestamp(target))
                || (source.layout() == Layout.BYTES && target.layout() == Layout.BYTES);
    }

    private void toInteger(Leaf leaf, Type target) {
        toLong();
        boolean fromInt = leaf.physical() == org.apache.parquet.format.Type.INT32 && leaf.form() == Form.DIRECT;
        if (target.maxInteger() < (fromInt ? Integer.MAX_VALUE : Long.MAX_VALUE)) {
            steps.add(Step.checkRange(~target.maxInteger(), target.maxInteger()));
        }
    }

    private void toDecimal(Leaf leaf, Type target) {
        Type source = leaf.type();
        int shift = target.scale() - source.scale();
        int digits = target.precision() - shift;
        boolean mayNotFit = source.isInteger() || source.precision() > digits;
        if (target.layout() == Layout.LONG) {
            toLong();
            if (mayNotFit) {
                steps.add(Step.checkRange(1 - powerOfTen(digits), powerOfTen(digits) - 1));
            }
            if (shift > 0) {
                steps.add(Step.multiply(powerOfTen(shift)));
            }
            return;
        }
        if (!wide) {
            steps.add(Step.longToInt128(true));
        }
        if (mayNotFit || leaf.form() == Form.BIG_ENDIAN) {
            steps.add(Step.checkDigits(digits));
        }
        for (; shift > 0; shift -= Type.MAX_SHORT_PRECISION) {
            steps.add(Step.multiplyInt128(powerOfTen(Math.min(shift, Type.MAX_SHORT_PRECISION))));
        }
    }

    private void toLong() {
        if (wide) {
            steps.add(Step.int128ToLong());
        }
    }

    private static long powerOfTen(int exponent) {
        return BigInteger.TEN.pow(exponent).longValueExact();
    }

    private static boolean isExact(Type type) {
        return type.isInteger() || type.kind() == Kind.DECIMAL;
    }

    private static boolean isTimestamp(Type type) {
        return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMP_TZ;
    }
}
