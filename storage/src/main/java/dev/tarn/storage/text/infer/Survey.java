package dev.tarn.storage.text.infer;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.projection.Entry;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.text.Block;
import dev.tarn.storage.text.BlockStream;
import dev.tarn.storage.text.TextCompression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The means to examine files, and the ways to share that out among threads. */
public record Survey(FileSystem files, MemoryBudget budget, Cancellation cancellation, Tasks tasks) {
    /** Files of this much text in all are examined whole. */
    public static final long SMALL_BYTES = 16 << 20;

    private static final int COMPRESSION_RATIO = 5;
    private static final int MAX_BUNDLES = 64;
    private static final int FEW_FILES = 8;
    private static final int MAX_BLOCK_TASKS = 32;

    /** One thread's part in examining the blocks of a file. */
    public interface BlockExaminer {
        void examine(Block block);

        /** Hands over what it has found. No two examiners of a file do that at once. */
        void finish();
    }

    public static long estimateText(List<Entry> entries) {
        return entries.stream().mapToLong(Survey::estimateText).sum();
    }

    /**
     * Examines each file. Many files are shared out among the threads, and of a few files the blocks are.
     *
     * @param examiners gives one thread's examiner, from the survey for its files' blocks and from its memory
     */
    public <T> List<T> overFiles(List<Entry> entries, BiFunction<Survey, Arena, Function<Entry, T>> examiners) {
        List<T> findings = new ArrayList<>(Collections.nCopies(entries.size(), null));
        int bundles = entries.size() < FEW_FILES ? 1 : Math.min(entries.size(), MAX_BUNDLES);
        Survey overBlocks = bundles == 1 ? this : new Survey(files, budget, cancellation, Tasks.IN_TURN);
        Tasks overBundles = bundles == 1 ? tasks : tasks.reading(entries.get(0).location());
        overBundles.forEach(bundles, bundle -> {
            try (Arena arena = new Arena(budget)) {
                Function<Entry, T> examiner = examiners.apply(overBlocks, arena);
                for (int i = bundle; i < entries.size(); i += bundles) {
                    cancellation.check();
                    findings.set(i, examiner.apply(entries.get(i)));
                }
            }
        });
        return findings;
    }

    /** Examines the blocks that are left in a file's stream. */
    public void overBlocks(Entry file, BlockStream stream, Function<Arena, BlockExaminer> examiners) {
        int count = (int) Math.min(estimateText(file) / BlockStream.BLOCK_BYTES + 1, MAX_BLOCK_TASKS);
        tasks.forEach(count, task -> {
            try (Arena arena = new Arena(budget)) {
                Buffer buffer = arena.newBuffer();
                BlockExaminer examiner = examiners.apply(arena);
                while (true) {
                    cancellation.check();
                    Block block;
                    synchronized (stream) {
                        if (stream.isExhausted()) {
                            examiner.finish();
                            return;
                        }
                        block = stream.next(buffer);
                    }
                    examiner.examine(block);
                }
            }
        });
    }

    private static long estimateText(Entry entry) {
        boolean compressed = TextCompression.ofFile(entry.location().text()) != TextCompression.NONE;
        return entry.size() * (compressed ? COMPRESSION_RATIO : 1);
    }
}
