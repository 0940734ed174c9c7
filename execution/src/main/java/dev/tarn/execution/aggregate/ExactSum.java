package dev.tarn.execution.aggregate;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vectors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * The sum or the average of integers or decimals. Only the final result can overflow, so the outcome does not depend on
 * the order of the rows.
 *
 * <p>A sum is {@code low + middle * 2^64 + high * 2^128}, each part a signed word that carries into the next when it
 * overflows. The low part and the count are all that most rows touch.
 */
final class ExactSum implements Accumulator {
    /** What to make of a sum and a count. */
    enum Result {
        SUM,
        SUM_OR_ZERO,
        AVERAGE
    }

    private static final int COUNT = 8;
    private static final int HIGH = 8;

    private final Type resultType;
    private final Result result;
    private final States lows;
    private final States carries;
    private final FlatVector scratch;
    private int groupCount;
    private boolean hasCarried;

    ExactSum(Type argumentType, Type resultType, Result result, Arena arena) {
        this.resultType = resultType;
        this.result = result;
        this.lows = new States(2, arena);
        this.carries = new States(2, arena);
        this.scratch = new FlatVector(argumentType, arena);
    }

    @Override
    public void grow(int groupCount) {
        this.groupCount = groupCount;
        lows.grow(groupCount);
        if (hasCarried) {
            carries.grow(groupCount);
        }
    }

    @Override
    public void add(Groups groups, Batch arguments) {
        int count = arguments.rowCount();
        FlatVector values = Vectors.flatten(arguments.column(0), count, scratch);
        int[] ids = groups.ids();
        if (values.layout() == Layout.INT128) {
            for (int i = 0; i < count; i++) {
                addLow(ids[i], values.getLow(i), 1);
                // The low half is unsigned, and was just added as if it were not.
                addMiddle(ids[i], values.getLow(i) >>> 63);
                addMiddle(ids[i], values.getHigh(i));
            }
        } else if (!groups.isSingle() || !addSmall(ids[0], values.slots(), count)) {
            addEach(ids, values.slots(), count);
        }
    }

    /** Adds a whole batch to one group, unless a value is so large that their sum could overflow. */
    private boolean addSmall(int group, long values, int count) {
        long sum = 0;
        long magnitudes = 0;
        for (int i = 0; i < count; i++) {
            long value = Memory.getLong(values + 8L * i);
            sum += value;
            magnitudes |= value ^ (value >> 63);
        }
        if (magnitudes >= Long.MAX_VALUE / Batch.CAPACITY) {
            return false;
        }
        addLow(group, sum, count);
        return true;
    }

    private void addEach(int[] ids, long values, int count) {
        long states = lows.address(0);
        for (int i = 0; i < count; i++) {
            int carry = addCounted(states + 16L * ids[i], Memory.getLong(values + 8L * i), 1);
            if (carry != 0) {
                addMiddle(ids[i], carry);
            }
        }
    }

    private void addLow(int group, long value, long count) {
        int carry = addCounted(lows.address(group), value, count);
        if (carry != 0) {
            addMiddle(group, carry);
        }
    }

    private void addMiddle(int group, long value) {
        if (!hasCarried) {
            hasCarried = true;
            carries.grow(groupCount);
        }
        long state = carries.address(group);
        States.increase(state + HIGH, addWord(state, value));
    }

    private static int addCounted(long state, long value, long count) {
        States.increase(state + COUNT, count);
        return addWord(state, value);
    }

    /** Returns the carry: 1, 0 or -1. */
    private static int addWord(long address, long value) {
        long before = Memory.getLong(address);
        long sum = before + value;
        Memory.putLong(address, sum);
        return ((before ^ sum) & (value ^ sum)) < 0 ? Long.signum(value) : 0;
    }

    @Override
    public void merge(Accumulator other, int[] otherGroups, int[] groups) {
        ExactSum from = (ExactSum) other;
        for (int i = 0; i < groups.length; i++) {
            long state = from.lows.address(otherGroups[i]);
            addLow(groups[i], Memory.getLong(state), Memory.getLong(state + COUNT));
            if (from.hasCarried) {
                long carried = from.carries.address(otherGroups[i]);
                addMiddle(groups[i], Memory.getLong(carried));
                States.increase(carries.address(groups[i]) + HIGH, Memory.getLong(carried + HIGH));
            }
        }
    }

    @Override
    public void write(int group, FlatVector results, int row) {
        long low = Memory.getLong(lows.address(group));
        long count = Memory.getLong(lows.address(group) + COUNT);
        long middle = hasCarried ? Memory.getLong(carries.address(group)) : 0;
        long high = hasCarried ? Memory.getLong(carries.address(group) + HIGH) : 0;
        boolean small = (middle | high) == 0;
        if (count == 0 && result != Result.SUM_OR_ZERO) {
            results.setNull(row);
        } else if (small && results.layout() == Layout.DOUBLE) {
            results.setDouble(row, (double) low / count);
        } else if (small && result != Result.AVERAGE && results.layout() == Layout.INT128) {
            results.setInt128(row, low, low >> 63);
        } else if (small && result != Result.AVERAGE) {
            results.setLong(row, low);
        } else {
            BigInteger upper = BigInteger.valueOf(high).shiftLeft(64).add(BigInteger.valueOf(middle));
            results.set(row, largeResult(upper.shiftLeft(64).add(BigInteger.valueOf(low)), count));
        }
    }

    private Object largeResult(BigInteger sum, long count) {
        if (resultType.kind() == Kind.DOUBLE) {
            return sum.doubleValue() / count;
        }
        BigDecimal exact = new BigDecimal(sum, resultType.scale());
        if (result == Result.AVERAGE) {
            exact = exact.divide(BigDecimal.valueOf(count), RoundingMode.HALF_UP);
        }
        Object value = resultType.kind() == Kind.DECIMAL ? Values.fromBigDecimal(resultType, exact) : null;
        if (value == null) {
            throw new TarnException(
                    ErrorCode.NUMERIC_OVERFLOW,
                    "Overflow: the sum " + exact.toPlainString() + " is out of range for " + resultType
                            + "; cast the values to a wider type or to DOUBLE");
        }
        return value;
    }
}
