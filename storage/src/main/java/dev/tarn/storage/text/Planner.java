package dev.tarn.storage.text;

import dev.tarn.core.memory.Arena;
import dev.tarn.projection.Entry;
import dev.tarn.storage.format.SplitOutput;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a format says about the files of one scan. Thread-safe.
 *
 * @param <P> how one file is read
 */
public interface Planner<P> {
    record Opening<P>(Framing framing, Cutter cutter, P plan) {}

    record Start<P>(P plan, Block data) {}

    /** One worker's way from blocks to batches. */
    @FunctionalInterface
    interface Decoder<P> {
        void read(TextFile file, P plan, Block block, SplitOutput output);
    }

    /** A decoder that reads every file alike. */
    @FunctionalInterface
    interface PlainDecoder {
        void read(TextFile file, Block block, SplitOutput output);
    }

    Opening<P> open(Entry file);

    /** Lets a header in the first block change the plan, and be left out of the block. */
    default Start<P> start(TextFile file, P plan, Block first) {
        return new Start<>(plan, first);
    }

    Decoder<P> newDecoder(Arena arena);

    /** For a format whose files need no plan of their own. */
    static Planner<?> uniform(Framing framing, Supplier<Cutter> cutters, Function<Arena, PlainDecoder> decoders) {
        return new Planner<Framing>() {
            @Override
            public Opening<Framing> open(Entry file) {
                return new Opening<>(framing, cutters.get(), framing);
            }

            @Override
            public Decoder<Framing> newDecoder(Arena arena) {
                PlainDecoder decoder = decoders.apply(arena);
                return (file, unused, block, output) -> decoder.read(file, block, output);
            }
        };
    }
}
