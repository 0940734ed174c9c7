package dev.tarn.storage.text;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.storage.format.ColumnLoader;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.format.SplitOutput;
import dev.tarn.storage.text.FilePlan.Field;
import dev.tarn.storage.text.FilePlan.Mismatch;
import dev.tarn.storage.text.TextScan.Tallies;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One worker's way from blocks to batches. Every record is checked; a field is converted only when it is asked for. */
final class BlockReader {
    private final List<Column> columns;
    private final Tallies tallies;
    private final Arena arena;
    private final Tokenizer tokenizer;
    private final Records records;
    private final FlatVector texts;
    private final @Nullable FlatVector[] vectors;
    /** The rows that the last conversion could not read. */
    private final BitSet mismatches = new BitSet();

    BlockReader(ScanRequest request, Tallies tallies, Arena arena) {
        this.columns = request.columns();
        this.tallies = tallies;
        this.arena = arena;
        this.tokenizer = new Tokenizer(request.batchRows());
        this.records = tokenizer.records();
        this.texts = new FlatVector(Type.VARCHAR, arena);
        this.vectors = new FlatVector[columns.size()];
    }

    void read(TextFile file, FilePlan plan, Block block, SplitOutput output) {
        long invalid = ByteSearch.firstInvalidUtf8(block.address(), block.end());
        ColumnLoader loader = (column, selection) -> load(file, plan, column, selection);
        tokenizer.reset(block, plan.shape().dialect());
        while (tokenizer.next(file)) {
            if (invalid < tokenizer.rest()) {
                throw file.malformed(
                        block.offsetOf(invalid), ", column " + columnAt(plan, invalid) + ": " + file.encodingAdvice());
            }
            if (plan.shape().width() != Shape.ANY_WIDTH) {
                dropOddRecords(file, plan);
            }
            if (plan.policy().skipsBadRows()) {
                dropMismatchedRecords(file, plan);
            }
            if (records.count > 0) {
                output.emit(records.count, loader);
            }
        }
    }

    private void dropOddRecords(TextFile file, FilePlan plan) {
        int width = plan.shape().width();
        int kept = 0;
        for (int record = 0; record < records.count; record++) {
            if ((records.fits(record, width) && !records.hasOnlySeparators(record)) || keepsOdd(file, plan, record)) {
                records.move(record, kept++);
            }
        }
        records.count = kept;
    }

    private boolean keepsOdd(TextFile file, FilePlan plan, int record) {
        int width = plan.shape().width();
        if (records.isBlank(record)) {
            return width == 1;
        }
        long offset = records.offset(record, 0);
        if (records.hasOnlySeparators(record)) {
            if (plan.policy().skipsEmptyRows()) {
                tallies.emptyRows().add(1, file, offset, () -> "");
            }
            return !plan.policy().skipsEmptyRows();
        }
        boolean badlyQuoted = records.badlyQuoted.get(record);
        String problem = badlyQuoted
                ? ": a quoted field is not closed, or has text after its closing quote"
                : ": the row has " + Excerpts.count(records.width(record), "field") + " and not " + width;
        if (!plan.policy().skipsBadRows()) {
            throw file.malformed(offset, problem + "; " + plan.policy().rowAdvice());
        }
        // A stray opening quote swallows lines that were meant as rows.
        int rows = badlyQuoted ? Boundaries.countLines(records.start(record), records.end(record)) : 1;
        tallies.badRows().add(rows, file, offset, () -> problem);
        return false;
    }

    private void dropMismatchedRecords(TextFile file, FilePlan plan) {
        for (int column = 0; column < columns.size() && records.count > 0; column++) {
            Field field = plan.fields().get(column);
            if (field != null && field.mismatch() == Mismatch.SKIPS_ROW) {
                convert(plan, field, column, Selection.identity(), records.count);
                if (!mismatches.isEmpty()) {
                    int first = mismatches.nextSetBit(0);
                    long offset = records.offset(first, field.index());
                    tallies.badRows().add(mismatches.cardinality(), file, offset, mismatch(column, first));
                    int kept = 0;
                    for (int row = mismatches.nextClearBit(0);
                            row < records.count;
                            row = mismatches.nextClearBit(row + 1)) {
                        records.move(row, kept++);
                    }
                    records.count = kept;
                }
            }
        }
    }

    private Vector load(TextFile file, FilePlan plan, int column, Selection selection) {
        Field field = plan.fields().get(column);
        if (field == null) {
            return ConstantVector.of(null, vector(column));
        }
        FlatVector values = convert(plan, field, column, selection.rows(), selection.count());
        if (mismatches.isEmpty()) {
            return values;
        }
        int first = mismatches.nextSetBit(0);
        long offset = records.offset(selection.rows()[first], field.index());
        Supplier<String> problem = mismatch(column, first);
        switch (field.mismatch()) {
            case BECOMES_NULL -> tallies.badFields().add(mismatches.cardinality(), file, offset, problem);
            case DISPROVES_TYPE ->
                throw new InferredTypeException(file.place(offset) + problem.get(), columns.get(column));
            case FAILS, SKIPS_ROW ->
                throw file.malformed(
                        offset, problem.get() + "; " + plan.policy().valueAdvice());
        }
        return values;
    }

    /** A field that is not of the type becomes NULL, and is noted in {@link #mismatches}. */
    private FlatVector convert(FilePlan plan, Field field, int column, int[] selected, int count) {
        mismatches.clear();
        FlatVector values = vector(column);
        ValueParser parser = field.parser();
        if (parser == null) {
            return plan.text().load(records, field.index(), selected, count, values);
        }
        FlatVector text = plan.text().load(records, field.index(), selected, count, texts);
        boolean parsesEmpty = values.reset(count).layout() == Layout.BYTES;
        for (int row = 0; row < count; row++) {
            if (text.isNull(row)) {
                values.setNull(row);
                continue;
            }
            long address = text.address(row);
            int length = text.length(row);
            if ((length == 0 && !parsesEmpty) || !parser.parse(address, length, values, row)) {
                values.setNull(row);
                if (length == 0
                        ? !field.emptyIsNull()
                        : Reading.skipSpaces(address, address + length) < address + length) {
                    mismatches.set(row);
                }
            }
        }
        return values;
    }

    private Supplier<String> mismatch(int column, int row) {
        return () ->
                ", column " + columns.get(column).name() + ": " + Excerpts.of(texts.address(row), texts.length(row))
                        + " is not a value of type " + columns.get(column).type();
    }

    /** The name of the column that holds an address, or its number if the scan does not read it. */
    private String columnAt(FilePlan plan, long address) {
        int record = 0;
        while (records.end(record) <= address) {
            record++;
        }
        int index = 0;
        while (records.start(record, index + 1) <= address) {
            index++;
        }
        for (int column = 0; column < columns.size(); column++) {
            Field field = plan.fields().get(column);
            if (field != null && field.index() == index) {
                return columns.get(column).name();
            }
        }
        return Integer.toString(index + 1);
    }

    private FlatVector vector(int column) {
        FlatVector vector = vectors[column];
        if (vector == null) {
            vector = new FlatVector(columns.get(column).type(), arena);
            vectors[column] = vector;
        }
        return vector;
    }
}
