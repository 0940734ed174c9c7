package dev.tarn.engine.write;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.projection.Entry;
import dev.tarn.storage.fs.FileStream;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.IoErrors;
import dev.tarn.storage.text.TextCompression;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The columns of a file of JSON lines. */
final class JsonFields {
    /** Some writers leave out a field that is null, so one row is not enough. */
    private static final int SAMPLED_ROWS = 1000;

    private JsonFields() {}

    static List<String> of(Entry file, FileSystem files) {
        Set<String> names = new LinkedHashSet<>();
        try (InputStream stored = new FileStream(files, file);
                JsonParser json = new JsonFactory()
                        .createParser(TextCompression.ofFile(file.name()).decompress(stored))) {
            for (int row = 0; row < SAMPLED_ROWS && json.nextToken() == JsonToken.START_OBJECT; row++) {
                for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                    names.add(name);
                    json.nextToken();
                    json.skipChildren();
                }
            }
        } catch (IOException e) {
            throw IoErrors.of("read", file.location(), e);
        }
        return List.copyOf(names);
    }
}
