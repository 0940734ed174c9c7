package dev.tarn.storage.text;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.projection.Entry;
import dev.tarn.storage.format.FormatScan;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.format.Split;
import dev.tarn.storage.format.SplitOutput;
import dev.tarn.storage.format.SplitReader;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A scan of text files. A worker cuts one block, offers the rest of the file to the others, and then reads its block. */
final class TextScan<P> implements FormatScan {
    private final class Rest implements Split {
        final TextFile text;
        final BlockStream blocks;
        P plan;
        long unreadBefore;

        Rest(Entry entry) {
            Planner.Opening<P> opening = planner.open(entry);
            this.text = new TextFile(request.files(), entry, opening.framing());
            this.blocks = new BlockStream(text, opening.cutter(), blockBytes, request.shared());
            this.plan = opening.plan();
            this.unreadBefore = entry.size();
        }

        @Override
        public Entry file() {
            return text.entry();
        }

        @Override
        public double shareOfParent() {
            return (double) blocks.unreadFileBytes() / Math.max(1, unreadBefore);
        }
    }

    private final ScanRequest request;
    private final Planner<P> planner;
    private final Tallies tallies;
    private final int blockBytes;
    private final Map<Split, Rest> open = new ConcurrentHashMap<>();

    TextScan(ScanRequest request, Planner<P> planner, Tallies tallies, int blockBytes) {
        this.request = request;
        this.planner = planner;
        this.tallies = tallies;
        this.blockBytes = blockBytes;
    }

    @Override
    public SplitReader newReader(Arena arena) {
        Buffer buffer = arena.newBuffer();
        Planner.Decoder<P> decoder = planner.newDecoder(arena);
        return (split, output) -> read(split, buffer, decoder, output);
    }

    @Override
    public void close() {
        open.values().forEach(rest -> rest.blocks.close());
        open.clear();
        tallies.report(request.warnings());
    }

    private void read(Split split, Buffer buffer, Planner.Decoder<P> decoder, SplitOutput output) {
        Rest rest = open.get(split);
        Block block;
        if (rest != null) {
            rest.unreadBefore = rest.blocks.unreadFileBytes();
            block = rest.blocks.next(buffer);
        } else {
            rest = new Rest(split.file());
            open.put(rest, rest);
            Planner.Start<P> start = planner.start(rest.text, rest.plan, rest.blocks.next(buffer));
            rest.plan = start.plan();
            block = start.data();
        }
        if (rest.blocks.isExhausted()) {
            open.remove(rest);
            rest.blocks.close();
        } else {
            output.fork(rest);
        }
        decoder.read(rest.text, rest.plan, block, output);
    }
}
