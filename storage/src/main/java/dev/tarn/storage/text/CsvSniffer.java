package dev.tarn.storage.text;

import dev.tarn.core.Cancellation;
import dev.tarn.core.Warnings;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.projection.Entry;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.text.Reading.Style;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Infers the columns of {@code read_csv}. Each file has its own layout, and their columns are united by name. */
public final class CsvSniffer {
    /** Runs tasks 0 to {@code count - 1}, on any threads, and returns when none is running. */
    @FunctionalInterface
    public interface Tasks {
        Tasks IN_TURN = (count, task) -> IntStream.range(0, count).forEach(task);

        void forEach(int count, IntConsumer task);
    }

    /** Files of this much text in all are examined whole. */
    private static final long SMALL_BYTES = 16 << 20;
    /** And of this much, if samples leave a type open. */
    private static final long AFFORDABLE_BYTES = 1 << 30;

    private static final int COMPRESSION_RATIO = 5;
    private static final int MAX_BUNDLES = 64;
    private static final int FEW_FILES = 8;

    private final FileSystem files;
    private final CsvOptions options;
    private final Style style;
    private final MemoryBudget budget;
    private final Cancellation cancellation;
    private final Tasks tasks;

    public CsvSniffer(
            FileSystem files, CsvOptions options, MemoryBudget budget, Cancellation cancellation, Tasks tasks) {
        this.files = files;
        this.options = options;
        this.style = Style.of(options);
        this.budget = budget;
        this.cancellation = cancellation;
        this.tasks = tasks;
    }

    /**
     * What is learnt of a file is kept for as long as the file stays the same.
     *
     * @param exhaustive examine every value, however large the files are
     */
    public CsvSchema infer(List<Entry> entries, boolean exhaustive, Warnings warnings) {
        long bytes = entries.stream().mapToLong(CsvSniffer::estimateText).sum();
        Union union = unite(entries, exhaustive || bytes <= SMALL_BYTES);
        if (!union.isComplete() && union.hasOpenType() && bytes <= AFFORDABLE_BYTES) {
            union = unite(entries, true);
        }
        union.warn(warnings);
        return new CsvSchema(union.columns(), new InferredCsvFormat(this, union, options, style), union.isComplete());
    }

    /** For a file that has appeared or changed since {@link #infer}. */
    Profile profile(Entry entry) {
        try (Arena arena = new Arena(budget)) {
            return new Profiler(files, options, style, cancellation, arena).profile(entry, false, Tasks.IN_TURN);
        }
    }

    /** Many files are shared out among the threads, and of a few files the blocks are. */
    private Union unite(List<Entry> entries, boolean exhaustive) {
        Profile[] profiles = new Profile[entries.size()];
        int bundles = entries.size() < FEW_FILES ? 1 : Math.min(entries.size(), MAX_BUNDLES);
        Tasks overBlocks = bundles == 1 ? tasks : Tasks.IN_TURN;
        tasks.forEach(bundles, bundle -> {
            try (Arena arena = new Arena(budget)) {
                Profiler profiler = new Profiler(files, options, style, cancellation, arena);
                for (int i = bundle; i < profiles.length; i += bundles) {
                    profiles[i] = profiler.profile(entries.get(i), exhaustive, overBlocks);
                }
            }
        });
        return new Union(entries, List.of(profiles), options, style);
    }

    private static long estimateText(Entry entry) {
        boolean compressed = TextCompression.ofFile(entry.location().text()) != TextCompression.NONE;
        return entry.size() * (compressed ? COMPRESSION_RATIO : 1);
    }
}
