package dev.tarn.execution.scan;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.Warnings;
import dev.tarn.core.memory.Arena;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.plan.Table;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Walk;
import dev.tarn.projection.WalkStep;
import dev.tarn.storage.parquet.ParquetFormat;
import java.util.ArrayList;
import java.util.List;

/** Guesses the size of some partitions of a table, by walking down to one folder. */
final class RowEstimates {
    private static final double UNKNOWN = 1e6;

    /** A table that needs a join's keys to find its folders must look the larger, so that it is the one to get them. */
    private static final double NEEDS_KEYS = 1e15;

    private static final int TEXT_BYTES_PER_VALUE = 8;
    private static final int MAX_STEPS = 32;

    private final Table table;
    private final QueryContext context;
    private int stepsLeft = MAX_STEPS;
    private double rows;
    private List<Entry> someFiles = List.of();
    private double rowsInSomeFiles = 1;

    private RowEstimates(Table table, QueryContext context) {
        this.table = table;
        this.context = context;
    }

    /** For the partitions that the filters select. It never fails. */
    static RowEstimates of(Table table, List<Expression> filters, QueryContext context) {
        RowEstimates estimates = new RowEstimates(table, context);
        try (Arena arena = new Arena(context.memory())) {
            KeyFilter filter = new KeyFilter(
                    table.partitions().columns(),
                    table.dataColumns().size(),
                    Conjunct.of(filters, context),
                    List.of(),
                    context,
                    arena);
            Walk walk = FileAccess.walk(context.files(), filter, new Warnings(), context);
            estimates.rows = Math.max(estimates.below(table.partitions().start(walk)), 1);
        } catch (TarnException leftToTheScan) {
            estimates.rows = leftToTheScan.code() == ErrorCode.PARTITION_FILTER_REQUIRED ? NEEDS_KEYS : UNKNOWN;
        }
        return estimates;
    }

    double rows() {
        return rows;
    }

    boolean needsKeys() {
        return rows == NEEDS_KEYS;
    }

    /** The files of the first folder that has any rows. */
    List<Entry> someFiles() {
        return someFiles;
    }

    /** How many folders like that one there are. */
    double folders() {
        return Math.max(rows / rowsInSomeFiles, 1);
    }

    /** Goes down one way, and takes the siblings of each step to be like it. */
    private double below(WalkStep step) {
        if (stepsLeft-- <= 0) {
            return 0;
        }
        List<WalkStep> steps = new ArrayList<>();
        List<Entry> files = new ArrayList<>();
        for (Morsel found : Morsel.foundBy(step)) {
            if (found instanceof Morsel.Search search) {
                steps.add(search.step());
            } else if (found instanceof Morsel.Read read) {
                files.add(read.split().file());
            }
        }
        double here = files.isEmpty() ? 0 : rowsIn(files);
        if (here > 0 && someFiles.isEmpty()) {
            someFiles = files;
            rowsInSomeFiles = here;
        }
        for (int tried = 1; tried <= steps.size(); tried++) {
            double sample = below(steps.get(tried - 1));
            if (sample > 0) {
                return here + sample * steps.size() / tried;
            }
        }
        return here;
    }

    private double rowsIn(List<Entry> files) {
        double bytes = files.stream().mapToLong(Entry::size).sum();
        Entry first = files.get(0);
        if (table.format() instanceof ParquetFormat) {
            return bytes
                    / first.size()
                    * ParquetFormat.summarize(context.files(), first).rowCount();
        }
        return bytes / (TEXT_BYTES_PER_VALUE * Math.max(table.dataColumns().size(), 1));
    }
}
