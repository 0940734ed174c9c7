package dev.tarn.storage.text.field;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.storage.format.ColumnLoader;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.format.SplitOutput;
import dev.tarn.storage.text.Block;
import dev.tarn.storage.text.Boundaries;
import dev.tarn.storage.text.ByteSearch;
import dev.tarn.storage.text.Planner;
import dev.tarn.storage.text.Tallies;
import dev.tarn.storage.text.TextFile;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes a format whose every line is a row, and is split into fields by a rule of its own. For one thread. */
public final class LineDecoder implements Planner.PlainDecoder, FieldSource {
    /** A batch has about this many fields at most, so that wide rows stay in the cache. */
    private static final int BATCH_FIELDS = 1 << 16;

    private static final int MISSING = -1;

    /** Splits lines. For one thread. */
    @FunctionalInterface
    public interface Splitter {
        /** Calls {@link LineDecoder#setField} for the fields that are not NULL. It may rewrite the line in place. */
        void split(TextFile file, Block line, LineDecoder row);
    }

    private final List<@Nullable Field> fields;
    private final Splitter splitter;
    private final String valueAdvice;
    private final FieldConverter converter;
    private final int width;
    private final long[] lineOffsets;
    private final long[] addresses;
    private final int[] lengths;
    private int count;
    private Runnable checkpoint = () -> {};

    /** The fields are in the columns' order. The advice ends the error for a value that does not fit. */
    public LineDecoder(
            ScanRequest request,
            List<@Nullable Field> fields,
            Splitter splitter,
            String valueAdvice,
            Tallies tallies,
            Arena arena) {
        this.fields = fields;
        this.splitter = splitter;
        this.valueAdvice = valueAdvice;
        this.converter = new FieldConverter(request.columns(), tallies, arena);
        this.width = fields.size();
        this.lineOffsets = new long[Math.min(request.batchRows(), BATCH_FIELDS / (width + 1) + 1)];
        this.addresses = new long[lineOffsets.length * width];
        this.lengths = new int[addresses.length];
    }

    /** Gives the current row a field, which is dropped if the table has no column for it. */
    public void setField(int field, long start, long end) {
        if (field < width) {
            addresses[count * width + field] = start;
            lengths[count * width + field] = (int) (end - start);
        }
    }

    /** Lets the scan stop, by offering it no rows. For a splitter that is slow over one line. */
    public void checkRunning() {
        checkpoint.run();
    }

    @Override
    public void read(TextFile file, Block block, SplitOutput output) {
        file.checkEncoding(block);
        ColumnLoader loader = converter.loader(file, this, fields, valueAdvice);
        checkpoint = () -> output.emit(0, loader);
        long at = block.address();
        while (at < block.end()) {
            Arrays.fill(lengths, MISSING);
            for (count = 0; count < lineOffsets.length && at < block.end(); count++) {
                long end = ByteSearch.indexOf(at, block.end(), '\n', '\r');
                lineOffsets[count] = block.offsetOf(at);
                splitter.split(file, new Block(at, (int) (end - at), lineOffsets[count]), this);
                at = Boundaries.nextLine(end, block.end());
            }
            output.emit(count, loader);
        }
    }

    @Override
    public FlatVector load(int field, boolean raw, int[] selected, int rows, FlatVector target) {
        target.reset(rows);
        for (int row = 0; row < rows; row++) {
            int index = selected[row] * width + field;
            if (lengths[index] == MISSING) {
                target.setNull(row);
            } else {
                target.setView(row, addresses[index], lengths[index]);
            }
        }
        return target;
    }

    @Override
    public long offset(int record, int field) {
        return lineOffsets[record];
    }
}
