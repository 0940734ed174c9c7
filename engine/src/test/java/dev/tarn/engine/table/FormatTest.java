package dev.tarn.engine.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;

/** A lake whose results can be seen as JSON, which shows nested values exactly. */
abstract class FormatTest extends LakeTest {
    String json(String query) {
        run("COPY (" + query + ") TO 'result.json' (OVERWRITE)");
        try {
            return Files.readString(folder.resolve("result.json"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
