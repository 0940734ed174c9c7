package dev.tarn.storage.text;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.projection.Entry;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.InputFile;
import dev.tarn.storage.text.CsvSniffer.Tasks;
import dev.tarn.storage.text.Reading.Style;
import java.util.Arrays;
import java.util.List;

/** Profiles files one after another: a file of one block whole, and a larger one whole or by samples. */
final class Profiler {
    private static final Profile.Cache CACHE = new Profile.Cache();
    private static final Shape LINES = Shape.of(new Dialect(',', Dialect.NONE, Dialect.NONE), Shape.ANY_WIDTH);
    private static final int SAMPLES = 8;
    private static final int SAMPLE_BYTES = 1 << 15;
    private static final int MAX_TASKS = 32;

    private final FileSystem files;
    private final CsvOptions options;
    private final Style style;
    private final Cancellation cancellation;
    private final Arena arena;
    private final Buffer buffer;
    private final Examiner examiner;
    private final HeadSniffer sniffer;

    Profiler(FileSystem files, CsvOptions options, Style style, Cancellation cancellation, Arena arena) {
        this.files = files;
        this.options = options;
        this.style = style;
        this.cancellation = cancellation;
        this.arena = arena;
        this.buffer = arena.newBuffer();
        this.examiner = new Examiner(options, style, arena);
        this.sniffer = new HeadSniffer(options, examiner);
    }

    static Framing framing(CsvOptions options, int headerLines) {
        return new Framing(options.encoding(), "the option encoding", headerLines, 0);
    }

    /** The tasks share out the blocks of a large file, if all of it is to be examined. */
    Profile profile(Entry entry, boolean exhaustive, Tasks tasks) {
        cancellation.check();
        Profile profile = CACHE.get(entry, options);
        if (profile == null || (exhaustive && !profile.isComplete())) {
            profile = examine(entry, exhaustive, tasks);
            CACHE.put(entry, options, profile);
        }
        return profile;
    }

    private Profile examine(Entry entry, boolean exhaustive, Tasks tasks) {
        Integer skip = options.skip();
        TextFile file = new TextFile(files, entry, framing(options, skip == null ? 0 : skip));
        for (int bytes = BlockStream.BLOCK_BYTES; ; bytes *= 2) {
            Block lines;
            boolean isWhole;
            try (BlockStream stream = new BlockStream(file, LINES, bytes, arena)) {
                lines = stream.next(buffer);
                isWhole = stream.isExhausted();
            }
            Head head = sniffer.sniff(file, lines, isWhole || bytes >= BlockStream.MAX_RECORD_BYTES);
            if (head == null) {
                continue;
            }
            Shape shape = head.shape();
            Evidence[] columns = examiner.newEvidence(shape.width());
            if (exhaustive && !isWhole) {
                examineAll(new TextFile(files, entry, framing(options, 0)), shape, columns, tasks);
            } else {
                Block data = lines.from(lines.address() + shape.dataOffset() - lines.offset());
                examiner.examine(file, data, shape.dialect(), columns);
                if (!isWhole && file.isPlain()) {
                    sample(file, data.offsetOf(data.end()), shape, columns);
                }
            }
            if (!head.quotesAll()) {
                Arrays.stream(columns).forEach(Evidence::keepEmptyStrings);
            }
            if (options.decimalSeparator() == Dialect.NONE) {
                Evidence.settleMarks(columns, shape.dialect().delimiter());
            }
            return new Profile(head, List.of(columns), exhaustive || isWhole);
        }
    }

    private void examineAll(TextFile file, Shape shape, Evidence[] columns, Tasks tasks) {
        try (BlockStream stream = new BlockStream(file, shape, BlockStream.BLOCK_BYTES, arena)) {
            int count = (int) Math.min(file.entry().size() / BlockStream.BLOCK_BYTES + 1, MAX_TASKS);
            tasks.forEach(count, task -> {
                Evidence[] parts = examineBlocks(file, shape, stream);
                synchronized (columns) {
                    addParts(parts, columns);
                }
            });
        }
    }

    private Evidence[] examineBlocks(TextFile file, Shape shape, BlockStream stream) {
        try (Arena scratch = new Arena(arena.budget())) {
            Buffer own = scratch.newBuffer();
            Examiner worker = new Examiner(options, style, scratch);
            Evidence[] parts = worker.newEvidence(shape.width());
            while (true) {
                cancellation.check();
                Block block;
                synchronized (stream) {
                    if (stream.isExhausted()) {
                        return parts;
                    }
                    block = stream.next(own);
                }
                worker.examine(file, block, shape.dialect(), parts);
            }
        }
    }

    /** A sample may start inside a quoted field, so it counts only if all its records are regular. The last is the end. */
    private void sample(TextFile file, long examined, Shape shape, Evidence[] columns) {
        long size = file.entry().size();
        try (InputFile input = files.open(file.entry().location())) {
            for (int i = 1; i <= SAMPLES; i++) {
                long endOffset = size - (size - examined) / SAMPLES * (SAMPLES - i);
                int length = (int) Math.min(SAMPLE_BYTES, endOffset);
                long address = buffer.reserve(length + Tokenizer.WINDOW);
                input.read(endOffset - length, address, length);
                long end = i == SAMPLES ? address + length : Boundaries.endOfWholeLines(address, address + length);
                long start = Boundaries.nextLine(address, end);
                Block block = new Block(address, (int) (end - address), endOffset - length).from(start);
                Evidence[] parts = examiner.newEvidence(columns.length);
                if (block.offset() >= shape.dataOffset() && examiner.examine(file, block, shape.dialect(), parts)) {
                    addParts(parts, columns);
                }
            }
        }
    }

    private static void addParts(Evidence[] parts, Evidence[] columns) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].addPart(parts[i]);
        }
    }
}
