package dev.tarn.storage.text;

import static dev.tarn.storage.text.Excerpts.count;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.projection.Entry;
import dev.tarn.storage.format.FormatScan;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.format.Split;
import dev.tarn.storage.format.SplitOutput;
import dev.tarn.storage.format.SplitReader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A scan of text files. A worker cuts one block, offers the rest of the file to the others, and then reads its block. */
final class TextScan implements FormatScan {
    /** What a format says about its files. Thread-safe. */
    interface Planner {
        FilePlan plan(Entry file);

        /** Lets a header in the first block change the plan, and be left out of the block. */
        default Start start(TextFile file, FilePlan plan, Block first) {
            return new Start(plan, first);
        }
    }

    record Start(FilePlan plan, Block data) {}

    /** What all readers of the scan pass over. */
    record Tallies(Tally badFields, Tally badRows, Tally emptyRows) {}

    private record Rest(TextFile text, FilePlan plan, BlockStream blocks) implements Split {
        @Override
        public Entry file() {
            return text.entry();
        }
    }

    private final ScanRequest request;
    private final Planner planner;
    private final int blockBytes;
    private final Set<BlockStream> open = ConcurrentHashMap.newKeySet();
    private final Tallies tallies = new Tallies(
            new Tally(fields -> "Read NULL for " + count(fields, "field") + " of another type than the column's"),
            new Tally(rows -> "Skipped " + count(rows, "bad row")),
            new Tally(rows ->
                    "Skipped " + count(rows, "row") + " of only separators (skip_empty_rows = false keeps them)"));

    TextScan(ScanRequest request, Planner planner, int blockBytes) {
        this.request = request;
        this.planner = planner;
        this.blockBytes = blockBytes;
    }

    @Override
    public SplitReader newReader(Arena arena) {
        Buffer buffer = arena.newBuffer();
        BlockReader reader = new BlockReader(request, tallies, arena);
        return (split, output) -> read(split, buffer, reader, output);
    }

    @Override
    public void close() {
        open.forEach(BlockStream::close);
        open.clear();
        tallies.badFields().report(request.warnings());
        tallies.badRows().report(request.warnings());
        tallies.emptyRows().report(request.warnings());
    }

    private void read(Split split, Buffer buffer, BlockReader reader, SplitOutput output) {
        Rest rest = split instanceof Rest continued ? continued : open(split.file());
        Block block = rest.blocks().next(buffer);
        if (!(split instanceof Rest)) {
            Start start = planner.start(rest.text(), rest.plan(), block);
            rest = new Rest(rest.text(), start.plan(), rest.blocks());
            block = start.data();
        }
        if (rest.blocks().isExhausted()) {
            open.remove(rest.blocks());
            rest.blocks().close();
        } else {
            output.fork(rest);
        }
        reader.read(rest.text(), rest.plan(), block, output);
    }

    private Rest open(Entry entry) {
        FilePlan plan = planner.plan(entry);
        TextFile file = new TextFile(request.files(), entry, plan.framing());
        BlockStream blocks = new BlockStream(file, plan.shape(), blockBytes, request.shared());
        open.add(blocks);
        return new Rest(file, plan, blocks);
    }
}
