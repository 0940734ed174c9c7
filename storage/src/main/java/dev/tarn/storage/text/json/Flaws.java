package dev.tarn.storage.text.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.core.type.Type;
import dev.tarn.storage.text.Excerpts;
import dev.tarn.storage.text.Tally;
import dev.tarn.storage.text.TextFile;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is wrong with the record being read, though it is well formed. It is judged once it has been read to its end. */
final class Flaws {
    /** How often one kind of flaw occurs, and the first. */
    static final class Count {
        int count;
        long offset;
        String problem = "";

        private void add(long at, Supplier<String> description) {
            if (count++ == 0) {
                offset = at;
                problem = description.get();
            }
        }

        void addTo(Tally tally, TextFile file) {
            if (count > 0) {
                tally.add(count, file, offset, () -> problem);
            }
        }
    }

    /** Values that are not of their types. */
    final Count misfits = new Count();
    /** Keys that name the same thing as an earlier one of their object. */
    final Count repeats = new Count();

    private final JsonCursor json;

    Flaws(JsonCursor json) {
        this.json = json;
    }

    void clear() {
        misfits.count = 0;
        repeats.count = 0;
    }

    /** Notes that the current value is not of the type, and passes it. */
    void misfit(String path, Type type) throws IOException {
        JsonToken token = json.token();
        if (token.isScalarValue()) {
            json.loadText();
        }
        misfitText(
                path, type, token.isScalarValue() ? null : token == JsonToken.START_ARRAY ? "an array" : "an object");
        json.skip();
    }

    /** Notes that the loaded text, or else what is described, is not of the type. */
    void misfitText(String path, Type type, @Nullable String described) {
        misfits.add(
                json.tokenOffset(),
                () -> ", column " + Excerpts.plain(path) + ": "
                        + (described != null ? described : Excerpts.of(json.textAddress(), json.textLength()))
                        + " is not a value of type " + Excerpts.plain(type.toString()));
    }

    /** Notes that inference did not see the key of the current value. */
    void unforeseen(String key) {
        misfits.add(json.tokenOffset(), () -> ": the key " + Excerpts.of(key) + " is in no column or field");
    }

    void repeat(String first, String second) {
        repeats.add(
                json.tokenOffset(),
                () -> first.equals(second)
                        ? ": an object has the key " + Excerpts.of(first) + " twice"
                        : ": the keys " + Excerpts.of(first) + " and " + Excerpts.of(second)
                                + " of an object count as one");
    }
}
