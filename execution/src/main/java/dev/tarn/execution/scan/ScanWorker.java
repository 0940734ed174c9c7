package dev.tarn.execution.scan;

import dev.tarn.core.TarnException;
import dev.tarn.core.domain.Domain;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.projection.Partition;
import dev.tarn.storage.format.ColumnLoader;
import dev.tarn.storage.format.Split;
import dev.tarn.storage.format.SplitOutput;
import dev.tarn.storage.format.SplitReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** One worker of a scan: runs steps of the walk, and hands files and their splits to the format. */
final class ScanWorker implements Source.Reader<Morsel> {
    private static final int MAX_BUNDLE_PARTS = 32;
    private static final long MAX_BUNDLE_BYTES = 1 << 20;

    private final SplitReader reader;
    private final RowFilter rows;
    private final FileAccess access;
    private final int threads;

    ScanWorker(SplitReader reader, RowFilter rows, FileAccess access, int threads) {
        this.reader = reader;
        this.rows = rows;
        this.access = access;
        this.threads = threads;
    }

    @Override
    public void read(Morsel morsel, Source.Output<Morsel> output) {
        try {
            run(morsel, output);
        } catch (TarnException failure) {
            throw access.explain(failure);
        }
    }

    /** Returns whether it forked, after which no more rows may be given: they would overtake the forks'. */
    private boolean run(Morsel morsel, Source.Output<Morsel> output) {
        output.checkRunning();
        if (morsel instanceof Morsel.Weighed weighed) {
            return weighed.work() instanceof Morsel.Read read
                    ? read(read, weighed.share(), output)
                    : search((Morsel.Search) weighed.work(), weighed.share(), output);
        }
        List<Morsel.Weighed> parts = ((Morsel.Bundle) morsel).parts();
        for (int i = 0; i < parts.size(); i++) {
            if (run(parts.get(i), output)) {
                if (i + 1 < parts.size()) {
                    output.fork(List.copyOf(parts.subList(i + 1, parts.size())));
                }
                return true;
            }
        }
        return false;
    }

    private boolean search(Morsel.Search search, double share, Source.Output<Morsel> output) {
        List<Morsel.Weighed> found = Morsel.Weighed.divide(share, Morsel.foundBy(search.step()));
        if (found.isEmpty()) {
            access.counters().shareDone.add(share);
            return false;
        }
        if (found.size() == 1) {
            return run(found.get(0), output);
        }
        output.fork(bundles(found));
        return true;
    }

    /** Joins neighbours, but leaves a few morsels for each worker. */
    private List<Morsel> bundles(List<Morsel.Weighed> morsels) {
        int maxParts = Math.min(morsels.size() / (2 * threads), MAX_BUNDLE_PARTS);
        if (maxParts <= 1) {
            return List.copyOf(morsels);
        }
        List<Morsel> bundles = new ArrayList<>();
        int start = 0;
        long bytes = 0;
        for (int end = 1; end <= morsels.size(); end++) {
            bytes += morsels.get(end - 1).work().fileBytes();
            if (end - start == maxParts || bytes >= MAX_BUNDLE_BYTES || end == morsels.size()) {
                bundles.add(new Morsel.Bundle(morsels.subList(start, end)));
                start = end;
                bytes = 0;
            }
        }
        return bundles;
    }

    private boolean read(Morsel.Read read, double share, Source.Output<Morsel> output) {
        Reading reading = new Reading(read.partition(), share, output);
        if (rows.enter(read.partition(), read.split().file())) {
            if (read.split() instanceof Split.WholeFile whole) {
                access.snapshot().watch(whole.file());
                access.counters().partitions.add(read.partition());
            }
            reader.read(read.split(), reading);
        }
        access.passed(read.split().file());
        access.counters().shareDone.add(Math.max(0, reading.shareKept));
        return reading.forked;
    }

    private final class Reading implements SplitOutput {
        private final Partition partition;
        private final Source.Output<Morsel> output;
        private final double share;
        private double shareKept;
        private boolean forked;

        Reading(Partition partition, double share, Source.Output<Morsel> output) {
            this.partition = partition;
            this.share = share;
            this.shareKept = share;
            this.output = output;
        }

        @Override
        public void fork(Split later) {
            forked = true;
            double given = share * later.shareOfParent();
            shareKept -= given;
            output.fork(List.of(new Morsel.Weighed(new Morsel.Read(partition, later), given)));
        }

        @Override
        public boolean wants(IntFunction<Domain> bounds) {
            output.checkRunning();
            boolean wanted = rows.enterRowGroup(bounds);
            if (!wanted) {
                skipped();
            }
            return wanted;
        }

        @Override
        public Domain sought(int column) {
            return rows.sought(column);
        }

        @Override
        public void skipped() {
            access.counters().rowGroupsSkipped.increment();
        }

        @Override
        public void emit(int rowCount, ColumnLoader loader) {
            Batch batch = rowCount == 0 ? null : rows.load(rowCount, loader);
            if (batch == null) {
                output.checkRunning();
            } else {
                output.accept(batch);
            }
        }
    }
}
