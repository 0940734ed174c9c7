package dev.tarn.storage.parquet.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FooterCacheTest {
    @Test
    void staysWithinItsCapacity(@TempDir Path folder) throws IOException {
        for (int i = 0; i < 50; i++) {
            Files.createFile(folder.resolve("f" + i));
        }
        List<Entry> files = FileSystems.create(List.of()).list(new Location(folder.toString()));
        FileMetaData empty = new FileMetaData(1, List.of(new SchemaElement("root")), 0, List.of());
        Footer footer = new Footer(empty, new FileSchema(empty.schema, List.of()), 4, 0);
        FooterCache cache = new FooterCache(10 * footer.weight());
        for (Entry file : files) {
            cache.put(file, footer);
            cache.put(file, footer);
        }
        assertThat(files.stream().map(cache::get).filter(Objects::nonNull)).hasSize(10);

        files.forEach(file -> cache.invalidate(file.location()));
        assertThat(files.stream().map(cache::get)).containsOnlyNulls();
    }
}
