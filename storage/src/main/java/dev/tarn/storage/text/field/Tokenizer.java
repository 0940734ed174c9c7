package dev.tarn.storage.text.field;

import static dev.tarn.storage.text.ByteSearch.HIGH_BITS;
import static dev.tarn.storage.text.ByteSearch.ONES;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Memory;
import dev.tarn.storage.text.Block;
import dev.tarn.storage.text.Boundaries;
import dev.tarn.storage.text.ByteSearch;
import dev.tarn.storage.text.Dialect;
import dev.tarn.storage.text.TextFile;
import java.util.Arrays;

/**
 * Splits a block into records and fields. Each window of 64 bytes becomes, eight bytes at a step, a bit mask of those
 * that may be structure, and only they are looked at. Nothing is copied or converted.
 */
public final class Tokenizer {
    private static final int WINDOW = Block.PADDING;
    private static final int MAX_FIELDS = 1 << 20;
    /** A batch ends with the record that passes this, so that wide records stay in the cache. */
    private static final int BATCH_FIELDS = 1 << 17;
    /** Multiplying by this gathers the high bit of each byte into the top byte. */
    private static final long GATHER = 0x0002040810204081L;

    private final Records records;
    private Dialect dialect = Dialect.csv(',');
    private int position;
    private boolean metSpecial;

    public Tokenizer(int maxRecords) {
        this.records = new Records(maxRecords);
    }

    public Records records() {
        return records;
    }

    public void reset(Block block, Dialect newDialect) {
        records.block = block;
        records.count = 0;
        dialect = newDialect;
        position = 0;
    }

    /** The address of what is not yet split. */
    public long rest() {
        return records.block.address() + position;
    }

    /** Replaces the {@link #records} with the next ones, of the file given. False if none is left. */
    public boolean next(TextFile file) {
        records.badlyQuoted.clear();
        records.hasOddQuoting = false;
        metSpecial = false;
        records.count = position < records.block.length() ? split(file) : 0;
        records.stride = metSpecial ? 0 : records.commonStride();
        return records.count > 0;
    }

    private int split(TextFile file) {
        long address = records.block.address();
        int length = records.block.length();
        int delimiter = dialect.delimiter();
        int special = dialect.quote() != Dialect.NONE ? dialect.quote() : dialect.escape();
        long delimiters = delimiter * ONES;
        long specials = special == Dialect.NONE ? delimiters : special * ONES;
        boolean onlyQuotes = dialect.escape() == Dialect.NONE;
        int[] bounds = records.bounds;
        int[] first = records.first;
        int[] last = records.last;

        int count = 0;
        int used = 1;
        first[0] = 0;
        bounds[0] = position - 1;
        int window = position;
        while (window < length) {
            if (used + 2 * WINDOW + 1 >= bounds.length) {
                bounds = grow(used - first[count], count, file);
            }
            long marks = marks(address + window, delimiters, specials);
            if (length - window < WINDOW) {
                marks &= ~(-1L << (length - window));
            }
            int nextWindow = window + WINDOW;
            while (marks != 0) {
                int at = window + Long.numberOfTrailingZeros(marks);
                marks &= marks - 1;
                int character = Memory.getByte(address + at);
                if (character == delimiter) {
                    bounds[used++] = at;
                    continue;
                }
                int resume = at + 1;
                if (Dialect.isLineEnd(character)) {
                    if (character == '\r' && resume < length && Memory.getByte(address + resume) == '\n') {
                        resume++;
                    }
                    last[count++] = used;
                    bounds[used++] = at;
                    if (count == last.length || used > BATCH_FIELDS) {
                        position = resume;
                        return count;
                    }
                    first[count] = used;
                    bounds[used++] = resume - 1;
                    if (character == '\n') {
                        continue;
                    }
                } else if (character == special) {
                    metSpecial = true;
                    if (onlyQuotes && at == bounds[used - 1] + 1 && closesField(window, marks)) {
                        marks &= marks - 1;
                        continue;
                    }
                    resume = afterSpecial(at, at == bounds[used - 1] + 1, count);
                }
                if (resume >= nextWindow) {
                    nextWindow = resume;
                    break;
                }
                marks &= -1L << (resume - window);
            }
            window = nextWindow;
        }
        position = length;
        if (bounds[first[count]] + 1 < length) {
            last[count++] = used;
            bounds[used] = length;
        }
        return count;
    }

    /** A bit for each delimiter, special character and line end, and for a few other bytes. */
    private static long marks(long window, long delimiters, long specials) {
        long marks = 0;
        for (int i = 0; i < WINDOW; i += 8) {
            long word = Memory.getLong(window + i);
            long borrows = ((word ^ delimiters) - ONES) | ((word ^ specials) - ONES) | (word - ('\r' + 1) * ONES);
            marks |= (((borrows & ~word & HIGH_BITS) * GATHER) >>> 56) << i;
        }
        return marks;
    }

    /** Whether the next mark is a quote that ends its field. Most quoted fields hold no structure. */
    private boolean closesField(int window, long marks) {
        long next = records.block.address() + window + Long.numberOfTrailingZeros(marks);
        return marks != 0
                && Memory.getByte(next) == dialect.quote()
                && next + 1 < records.block.end()
                && endsField(Memory.getByte(next + 1));
    }

    /** Where structure can next occur, after a quote or an escape. */
    private int afterSpecial(int at, boolean startsField, int record) {
        long address = records.block.address();
        long end = records.block.end();
        if (dialect.quote() == Dialect.NONE) {
            return address + at + 1 < end && !Dialect.isLineEnd(Memory.getByte(address + at + 1)) ? at + 2 : at + 1;
        }
        if (!startsField) {
            return at + 1;
        }
        long special = ByteSearch.indexOf(address + at + 1, end, dialect.quote(), dialect.escape());
        long next = Boundaries.closingQuote(dialect, special, end) + 1;
        while (next < end && Memory.getByte(next) == ' ' && dialect.delimiter() != ' ') {
            next++;
        }
        records.hasOddQuoting |= next != special + 1;
        if (next > end || (next < end && !endsField(Memory.getByte(next)))) {
            records.badlyQuoted.set(record);
        }
        return (int) (Math.min(next, end) - address);
    }

    private boolean endsField(int character) {
        return character == dialect.delimiter() || Dialect.isLineEnd(character);
    }

    private int[] grow(int fieldsSoFar, int record, TextFile file) {
        if (fieldsSoFar > MAX_FIELDS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    file.place(records.offset(record, 0)) + ": the record has more than " + MAX_FIELDS
                            + " fields; look for missing line ends");
        }
        records.bounds = Arrays.copyOf(records.bounds, 2 * records.bounds.length);
        return records.bounds;
    }
}
