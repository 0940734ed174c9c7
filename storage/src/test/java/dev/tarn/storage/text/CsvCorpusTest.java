package dev.tarn.storage.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tarn.core.type.Column;
import dev.tarn.projection.Entry;
import dev.tarn.storage.text.infer.InferredSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

class CsvCorpusTest extends TextFixture {
    private static final Path CORPUS = Path.of("../../shared/corpora/csv-spectrum/csvs");

    @Test
    void inferenceChangesNoValueOfCsvSpectrum() throws IOException {
        assumeTrue(Files.isDirectory(CORPUS));
        try (Stream<Path> listing = Files.list(CORPUS.toRealPath())) {
            assertThat(listing.toList()).isNotEmpty().allSatisfy(path -> assertReadsAsCommonsCsvDoes(path));
        }
    }

    private void assertReadsAsCommonsCsvDoes(Path path) throws IOException {
        try (CSVParser oracle = CSVParser.parse(path, UTF_8, CSVFormat.RFC4180)) {
            List<List<String>> records = oracle.stream().map(CSVRecord::toList).toList();
            Entry file = entry(path);
            InferredSchema schema = infer(options(), false, file);
            assertThat(Column.names(schema.columns())).isEqualTo(records.get(0));
            assertThat(scan(schema, file)).isEqualTo(records.subList(1, records.size()));
        }
    }
}
