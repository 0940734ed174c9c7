package dev.tarn.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogOptionsTest {
    @TempDir
    Path folder;

    @Test
    void theClockIsReadInTheGivenZone() throws IOException {
        CatalogOptions options =
                CatalogOptions.parse("t", Map.of("file", file(), "now", "2024-03-01T23:00:00Z", "time_zone", "+02:00"));
        assertThat(ZonedDateTime.now(options.clock())).hasToString("2024-03-02T01:00+02:00");
    }

    @Test
    void aMistakeNamesTheOption() throws IOException {
        String file = file();
        assertThatThrownBy(() -> CatalogOptions.parse("t", Map.of())).hasMessageContaining("spark.sql.catalog.t.file");
        assertThatThrownBy(() -> CatalogOptions.parse("t", Map.of("file", file + "x")))
                .hasMessageContaining("is not one");
        assertThatThrownBy(() -> CatalogOptions.parse("t", Map.of("file", file, "now", "noon")))
                .hasMessageContaining("spark.sql.catalog.t.now takes an instant");
        assertThatThrownBy(() -> CatalogOptions.parse("t", Map.of("file", file, "fs.s3a.secret.key", "hush")))
                .hasMessageContaining("spark.hadoop")
                .hasMessageNotContaining("hush");
    }

    private String file() throws IOException {
        return Files.createFile(folder.resolve("catalog.tarn")).toString();
    }
}
