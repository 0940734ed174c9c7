package dev.tarn.storage.text.sniff;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.text.Names;
import dev.tarn.storage.text.Block;
import dev.tarn.storage.text.Boundaries;
import dev.tarn.storage.text.Dialect;
import dev.tarn.storage.text.field.Records;
import dev.tarn.storage.text.field.Shape;
import dev.tarn.storage.text.infer.Evidence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The top of a file as one delimiter would have it: its titles, its header, and how well the rows agree. */
final class Trial {
    static final Comparator<Trial> BEST_FIRST = Comparator.<Trial>comparingInt(trial -> trial.oddRows)
            .thenComparingDouble(trial -> -trial.typedShare)
            .thenComparingInt(trial -> -trial.head.shape().width());

    private static final int ROWS_UNDER_HEADER = 32;

    private final Records records;
    private final Dialect dialect;
    private final CsvOptions options;
    private final Examiner examiner;
    /** The records that have any content. */
    private final int[] rows;

    private final Head head;
    private final int oddRows;
    private final double typedShare;
    private final boolean splitsRows;

    /** A row taken as the first of the table, and what the rows under it say. */
    private record Top(int position, int width, int rowCount, int typedColumns, boolean isHeader) {}

    /** The records are needed only until this returns. */
    Trial(Records records, Dialect dialect, CsvOptions options, Examiner examiner) {
        this.records = records;
        this.dialect = dialect;
        this.options = options;
        this.examiner = examiner;
        this.rows = IntStream.range(0, records.count)
                .filter(record -> !records.isBlank(record) && !records.hasOnlySeparators(record))
                .toArray();
        if (rows.length == 0) {
            int declared = options.columns().size();
            // With no header to give them, blank lines are what a lone column of NULLs looks like.
            boolean areNulls = Boolean.FALSE.equals(options.header())
                    && declared <= 1
                    && records.count > 0
                    && IntStream.range(0, records.count).allMatch(records::isBlank);
            Shape shape = new Shape(dialect, records.block.offset(), areNulls ? 1 : declared, !areNulls);
            this.head = new Head(shape, List.of(), 0, false, false);
            this.oddRows = 0;
            this.typedShare = 0;
            this.splitsRows = false;
            return;
        }
        Top top = findTop();
        this.head = head(top);
        this.oddRows = rows.length - top.rowCount();
        this.typedShare = (double) top.typedColumns() / top.width();
        long split = Arrays.stream(rows)
                .skip(top.position())
                .filter(row -> records.width(row) > 1)
                .count();
        this.splitsRows = top.width() > 1 && 2 * split >= rows.length - top.position();
    }

    Head head() {
        return head;
    }

    /** Whether the delimiter parts the first row and most others, and is not just a character in one column. */
    boolean splitsRows() {
        return splitsRows;
    }

    /** Rows are passed over as titles only if a header follows them, since they might otherwise be data. */
    private Top findTop() {
        int declared = options.columns().size();
        if (options.skip() == null && !Boolean.FALSE.equals(options.header())) {
            int width = declared > 0 ? declared : commonWidth();
            int fullest = Arrays.stream(rows)
                    .limit(ROWS_UNDER_HEADER)
                    .map(this::filled)
                    .max()
                    .orElseThrow();
            int position = 0;
            while (position < rows.length
                    && (!records.fits(rows[position], width) || isPadded(rows[position], fullest))) {
                position++;
            }
            if (position > 0 && position < rows.length) {
                Top top = top(position, width);
                if (top.isHeader() && top.rowCount() > 1 && (top.typedColumns() > 0 || areTitles(top, fullest))) {
                    return top;
                }
            }
        }
        return top(0, declared > 0 ? declared : records.width(rows[0]));
    }

    /** In a table of only text any row passes for a header, so the rows above it must be plainly different. */
    private boolean areTitles(Top top, int fullest) {
        boolean sparse = Arrays.stream(rows).limit(top.position()).allMatch(row -> 2 * filled(row) <= fullest);
        boolean headerIsFull = filled(rows[top.position()]) == fullest;
        return sparse && headerIsFull && top.position() < top.rowCount();
    }

    private int commonWidth() {
        Map<Integer, Integer> counts = new HashMap<>();
        int common = 1;
        int most = 0;
        for (int row : rows) {
            int width = records.width(row);
            int count = counts.merge(width, 1, Integer::sum);
            if (width > 1 && count >= most) {
                common = width;
                most = count;
            }
        }
        return common;
    }

    /** A spreadsheet pads a title with separators to the width of the table. */
    private boolean isPadded(int record, int fullest) {
        return records.isBlank(record, records.width(record) - 1) && 2 * filled(record) <= fullest;
    }

    private int filled(int record) {
        int filled = 0;
        for (int field = 0; field < records.width(record); field++) {
            boolean isQuotedNothing = records.length(record, field) == 2 && isQuoted(record, field);
            filled += records.isBlank(record, field) || isQuotedNothing ? 0 : 1;
        }
        return filled;
    }

    /** The row is the header unless its fields fit the columns' types and one of those is not text. */
    private Top top(int position, int width) {
        int[] under = Arrays.stream(rows)
                .skip(position + 1L)
                .filter(row -> records.fits(row, width))
                .toArray();
        Evidence[] columns = examiner.newEvidence(width);
        examiner.examine(records, under, Math.min(under.length, ROWS_UNDER_HEADER), dialect, columns);
        boolean[] typed = new boolean[width];
        int typedColumns = 0;
        for (int field = 0; field < width; field++) {
            typed[field] = columns[field].looksTyped();
            typedColumns += typed[field] ? 1 : 0;
        }
        if (!records.fits(rows[position], width)) {
            return new Top(position, width, under.length, typedColumns, false);
        }
        examiner.examine(records, new int[] {rows[position]}, 1, dialect, columns);
        boolean fits = IntStream.range(0, width).allMatch(field -> !typed[field] || columns[field].looksTyped());
        boolean isData = fits && Arrays.stream(columns).anyMatch(Evidence::looksTyped);
        return new Top(position, width, under.length + 1, typedColumns, !isData);
    }

    private Head head(Top top) {
        int record = rows[top.position()];
        Boolean given = options.header();
        // A first row that is broken is left to the reader, which reports it.
        boolean hasHeader = (given == null ? top.isHeader() : given) && records.fits(record, top.width());
        Block block = records.block;
        long data = hasHeader ? Boundaries.nextLine(records.end(record), block.end()) : block.address();
        boolean endsInPadding = top.width() == 1 && !isQuoted(record, 0);
        Shape shape = new Shape(dialect, records.block.offsetOf(data), top.width(), endsInPadding);
        boolean quotesAll =
                top.width() > 1 && Arrays.stream(rows).skip(top.position()).allMatch(this::isAllQuoted);
        boolean isSpaced = records.width(record) > 1
                && !isQuoted(record, 1)
                && Arrays.stream(rows).skip(top.position()).allMatch(this::isSpaced);
        return new Head(shape, hasHeader ? names(record) : List.of(), top.position(), quotesAll, isSpaced);
    }

    private boolean isSpaced(int record) {
        return IntStream.range(1, records.width(record))
                .allMatch(field -> isQuoted(record, field) || Memory.getByte(records.start(record, field)) == ' ');
    }

    private boolean isAllQuoted(int record) {
        return IntStream.range(0, records.width(record)).allMatch(field -> isQuoted(record, field));
    }

    private boolean isQuoted(int record, int field) {
        return records.length(record, field) > 0 && Memory.getByte(records.start(record, field)) == dialect.quote();
    }

    private List<String> names(int record) {
        List<String> names = new ArrayList<>(examiner.names(records, record, dialect));
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).isEmpty()) {
                names.set(i, Head.nameOf(i, names.size()));
            }
        }
        return Names.distinct(names);
    }
}
