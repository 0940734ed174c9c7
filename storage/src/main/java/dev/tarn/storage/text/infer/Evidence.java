package dev.tarn.storage.text.infer;

import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.storage.text.ByteSearch;
import dev.tarn.storage.text.Dialect;
import dev.tarn.storage.text.infer.DateSpelling.Order;
import dev.tarn.storage.text.infer.Reading.Style;
import org.jspecify.annotations.Nullable;

/** What the values of a column say about its type. Neither their order nor how they are shared out matters. */
public final class Evidence {
    /** Why the user may want another type than the one inferred. */
    enum Doubt {
        DAY_OR_MONTH(
                "stays text, because day and month cannot be told apart; say which is first, as in dateformat = '%d/%m/%Y' "
                        + "or timestampformat = '%m/%d/%Y %H:%M'"),
        WHICH_MARK("stays text, because its separator may part thousands or decimals; to read decimals, give "
                + "decimal_separator"),
        MAYBE_THOUSANDS(
                "is read as decimals, though its separator may part thousands; decimal_separator says which it is");

        private final String explanation;

        Doubt(String explanation) {
            this.explanation = explanation;
        }

        String explanation() {
            return explanation;
        }
    }

    private static final Reading[] READINGS = Reading.values();
    private static final int FRACTIONS = Reading.DOUBLE.bit() | Reading.DECIMAL.bit();
    private static final int NUMBERS = Reading.BIGINT.bit() | FRACTIONS;
    private static final int DATES = Reading.DATE.bit() | Reading.TIMESTAMP.bit() | Reading.TIMESTAMP_TZ.bit();
    private static final int DIGITS_OF_DOUBLE = 15;
    private static final int DIGITS_OF_SERIAL_DATE = 5;

    /** The readings that every value admits. */
    private int possible = (1 << READINGS.length) - 1;
    /** The mark and the order are set by the first value that shows them. */
    private Style style;

    private final Misfits misfits = new Misfits();
    private boolean hasValues;
    private boolean hasEmptyString;
    private boolean hasFiniteNumber;
    /** Some number is no plain integer, which is what makes DOUBLE better than DECIMAL. */
    private boolean hasFraction;
    /** Some mark cannot be a thousands separator. */
    private boolean markIsCertain;

    private boolean needsOrder;
    private int wholeDigits;
    private int scale;
    private @Nullable Doubt markDoubt;

    public Evidence(Style style) {
        this.style = style;
        this.markIsCertain = style.mark() != Dialect.NONE;
    }

    /** For values that are known to be numbers. */
    public static Evidence ofNumbers(Style style) {
        return limitedTo(NUMBERS, style);
    }

    /** For values that are text, unless they are dates or times. */
    public static Evidence ofTimes(Style style) {
        return limitedTo(~(NUMBERS | Reading.BOOLEAN.bit()), style);
    }

    private static Evidence limitedTo(int readings, Style style) {
        Evidence evidence = new Evidence(style);
        evidence.possible &= readings;
        return evidence;
    }

    /** The scratch vector has a slot of 8 bytes. */
    public void add(FlatVector texts, int count, FlatVector scratch) {
        for (int row = 0; row < count && wantsValues(); row++) {
            if (!texts.isNull(row)) {
                long end = texts.address(row) + texts.length(row);
                long start = ByteSearch.skipSpaces(texts.address(row), end);
                hasEmptyString |= texts.length(row) == 0;
                if (start < end) {
                    add(start, (int) (ByteSearch.dropSpaces(start, end) - start), scratch);
                }
            }
        }
    }

    /** Makes text of a column with an empty string, for a file where {@code ""} does not stand for a missing value. */
    public void keepEmptyStrings() {
        if (hasEmptyString) {
            hasValues = true;
            possible = 0;
        }
    }

    /** Adds what more rows of the same file say. */
    public void addPart(Evidence part) {
        int mark = part.style.mark();
        if (mark != Dialect.NONE && style.mark() != Dialect.NONE && mark != style.mark()) {
            possible &= ~NUMBERS;
        } else if (mark != Dialect.NONE) {
            style = style.with(mark, style.order());
        }
        markIsCertain |= part.markIsCertain;
        addFile(part);
    }

    /** Adds what another file says, which may have another decimal separator. */
    public void addFile(Evidence other) {
        Order order = other.style.order();
        if (style.order() == Order.UNKNOWN) {
            style = style.with(style.mark(), order);
        } else if (order != Order.UNKNOWN && order != style.order()) {
            possible &= ~DATES;
        }
        possible &= other.possible;
        misfits.add(other.misfits);
        hasValues |= other.hasValues;
        hasEmptyString |= other.hasEmptyString;
        hasFiniteNumber |= other.hasFiniteNumber;
        hasFraction |= other.hasFraction;
        needsOrder |= other.needsOrder;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
        markDoubt = markDoubt == Doubt.WHICH_MARK || other.markDoubt == null ? markDoubt : other.markDoubt;
    }

    /**
     * Weighs the decimal separators of a file's columns together, when no option gave one. Commas count only in a file
     * of semicolons, where {@code 1.234} and {@code 1,234} then need another value to show what they mean.
     */
    public static void settleMarks(Evidence[] columns, int delimiter) {
        boolean certainPoint = false;
        boolean certainComma = false;
        for (Evidence column : columns) {
            certainPoint |= column.markIsCertain && column.mark() == '.';
            certainComma |= column.markIsCertain && column.mark() == ',';
        }
        for (Evidence column : columns) {
            boolean comma = column.mark() == ',';
            boolean unconfirmed =
                    delimiter == ';' && column.mark() != Dialect.NONE && !(comma ? certainComma : certainPoint);
            if ((comma && delimiter != ';') || (unconfirmed && (certainPoint || certainComma))) {
                column.possible &= ~NUMBERS;
                column.markDoubt = Doubt.WHICH_MARK;
            } else if (unconfirmed) {
                column.markDoubt = Doubt.MAYBE_THOUSANDS;
            }
        }
    }

    /** The decimal separator of a column of numbers, or {@link Dialect#NONE}. */
    public int mark() {
        return (possible & FRACTIONS) != 0 ? style.mark() : Dialect.NONE;
    }

    public Order order() {
        return (possible & DATES) != 0 ? style.order() : Order.UNKNOWN;
    }

    /** Whether a further value could change anything. */
    public boolean wantsValues() {
        return !misfits.hasSeenEnough();
    }

    public boolean hasValues() {
        return hasValues;
    }

    /** Whether the values look like something other than text, even if they cannot be read for a doubt. */
    public boolean looksTyped() {
        return reading() != null || doubt() != null;
    }

    /** Null for text. */
    public @Nullable Reading reading() {
        int allowed = hasValues ? possible : 0;
        if (!hasFraction || !hasFiniteNumber) {
            allowed &= ~Reading.DOUBLE.bit();
        }
        if (wholeDigits + scale > Type.MAX_PRECISION) {
            allowed &= ~Reading.DECIMAL.bit();
        }
        if (lacksOrder()) {
            allowed &= ~DATES;
        }
        return allowed == 0 ? null : READINGS[Integer.numberOfTrailingZeros(allowed)];
    }

    public Type type() {
        Reading reading = reading();
        return reading == null ? Type.VARCHAR : reading.type(style, scale);
    }

    public @Nullable Doubt doubt() {
        if (reading() == null) {
            return lacksOrder() ? Doubt.DAY_OR_MONTH : markDoubt == Doubt.WHICH_MARK ? markDoubt : null;
        }
        return markDoubt == Doubt.MAYBE_THOUSANDS ? markDoubt : null;
    }

    /** Whether these are numbers of the size of a spreadsheet's dates, which have five digits from 1927 to 2173. */
    public boolean mayCountDays() {
        return type().isNumeric() && wholeDigits == DIGITS_OF_SERIAL_DATE;
    }

    /** What a warning should say after the column's name, if anything. */
    public @Nullable String warning() {
        Doubt doubt = doubt();
        return doubt != null ? doubt.explanation() : misfits.explain();
    }

    private boolean lacksOrder() {
        return (possible & DATES) != 0 && needsOrder && style.order() == Order.UNKNOWN;
    }

    /** One value, which is trimmed and not empty. */
    public void add(long address, int length, FlatVector scratch) {
        hasValues = true;
        if (possible != 0) {
            narrow(address, length, scratch);
        }
        if (possible != 0 || Reading.DOUBLE.parse(address, length, style, scratch, 0)) {
            misfits.addFitting();
        } else {
            misfits.add(address, length);
        }
    }

    private void narrow(long address, int length, FlatVector scratch) {
        if ((possible & NUMBERS) != 0) {
            addNumber(address, length, scratch);
        }
        for (int rest = possible & ~NUMBERS; rest != 0; rest &= rest - 1) {
            Reading reading = READINGS[Integer.numberOfTrailingZeros(rest)];
            if (!reading.parse(address, length, style, scratch, 0) && !fitsAnOrder(reading, address, length, scratch)) {
                possible &= ~reading.bit();
            }
        }
    }

    private void addNumber(long address, int length, FlatVector scratch) {
        if (length <= DIGITS_OF_DOUBLE && Reading.BIGINT.parse(address, length, style, scratch, 0)) {
            hasFiniteNumber = true;
            wholeDigits = Math.max(wholeDigits, scratch.getLong(0) < 0 ? length - 1 : length);
            return;
        }
        long end = address + length;
        if (style.mark() == Dialect.NONE && ByteSearch.indexOf(address, end, '.', ',') < end) {
            style = style.with(ByteSearch.contains(address, end, ',') ? ',' : '.', style.order());
        }
        int mark = style.mark() == ',' ? ',' : '.';
        strikeUnlessRead(Reading.BIGINT, address, length, scratch);
        strikeUnlessRead(Reading.DOUBLE, address, length, scratch);
        hasFiniteNumber |= (possible & Reading.DOUBLE.bit()) != 0 && Double.isFinite(scratch.getDouble(0));

        int places = NumberSpelling.places(address, length, mark);
        boolean hasMark = ByteSearch.contains(address, end, mark);
        hasFraction |= places < 0 || hasMark;
        markIsCertain = markIsCertain || (hasMark && !NumberSpelling.looksGrouped(address, length, mark));
        if (places < 0) {
            possible &= ~Reading.DECIMAL.bit();
        } else {
            wholeDigits = Math.max(wholeDigits, NumberSpelling.wholeDigits(address, length, mark));
            scale = Math.max(scale, places);
        }
    }

    private void strikeUnlessRead(Reading reading, long address, int length, FlatVector scratch) {
        if ((possible & reading.bit()) != 0 && !reading.parse(address, length, style, scratch, 0)) {
            possible &= ~reading.bit();
        }
    }

    /** Learns the order from a date that has only one. */
    private boolean fitsAnOrder(Reading reading, long address, int length, FlatVector scratch) {
        if ((reading.bit() & DATES) == 0 || style.order() != Order.UNKNOWN) {
            return false;
        }
        boolean dayFirst = reading.parse(address, length, style.with(style.mark(), Order.DAY_FIRST), scratch, 0);
        boolean monthFirst = reading.parse(address, length, style.with(style.mark(), Order.MONTH_FIRST), scratch, 0);
        if (dayFirst != monthFirst) {
            style = style.with(style.mark(), dayFirst ? Order.DAY_FIRST : Order.MONTH_FIRST);
        }
        needsOrder |= dayFirst || monthFirst;
        return dayFirst || monthFirst;
    }
}
