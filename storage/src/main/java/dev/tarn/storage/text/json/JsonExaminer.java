package dev.tarn.storage.text.json;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.projection.Entry;
import dev.tarn.storage.text.Block;
import dev.tarn.storage.text.TextFile;
import dev.tarn.storage.text.infer.Reading.Style;
import dev.tarn.storage.text.infer.Survey;
import dev.tarn.storage.text.json.JsonRecords.Outcome;

/** Gathers the shape of the records in some blocks of one file. For one thread. */
final class JsonExaminer implements Survey.BlockExaminer {
    private static final int MAX_PLACES = 100_000;

    private final TextFile file;
    private final JsonCutter cutter;
    private final JsonOptions options;
    private final JsonShape total;
    private final JsonShape part;
    private final JsonCursor json;
    private final JsonRecords records;
    private final FlatVector scratch;

    /** It is to the total that {@link #finish} adds. */
    JsonExaminer(TextFile file, JsonCutter cutter, JsonOptions options, Style style, JsonShape total, Arena arena) {
        this.file = file;
        this.cutter = cutter;
        this.options = options;
        this.total = total;
        this.part = new JsonShape(options, style, 0);
        this.json = new JsonCursor(false, arena);
        this.records = new JsonRecords(json, options.needsObjects(), options.ignoreErrors(), options.recordAdvice());
        this.scratch = new FlatVector(Type.BIGINT, arena).reset(1);
    }

    static void checkSize(JsonShape shape, Entry file) {
        if (shape.size() > MAX_PLACES) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    file.location() + " brings the nested keys to more than " + MAX_PLACES
                            + "; declare those you need in columns, or give maximum_depth or map_inference_threshold");
        }
    }

    @Override
    public void examine(Block block) {
        if (options.ignoreErrors() && cutter.byLines()) {
            eraseMalformed(block);
        }
        records.open(file, block, cutter.byLines());
        JsonRecords.Reader examining = () -> part.add(json, scratch);
        Outcome outcome;
        do {
            outcome = records.next(examining);
        } while (outcome != Outcome.END);
        checkSize(part, file.entry());
    }

    @Override
    public void finish() {
        total.add(part, 0);
    }

    /** A line that will be skipped says nothing about types, not even in the part that is well formed. */
    private void eraseMalformed(Block block) {
        records.open(file, block, true);
        for (Outcome outcome = records.next(json::skip); outcome != Outcome.END; outcome = records.next(json::skip)) {
            if (outcome == Outcome.MALFORMED) {
                Memory.fill(records.record().address(), records.record().length(), (byte) ' ');
            }
        }
    }
}
