package dev.tarn.storage.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Range;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatisticsTest {
    @TempDir
    Path folder;

    @Test
    void boundsAreTight() throws IOException {
        assertThat(bounds(write(Type.BIGINT, 5L, -3L))).isEqualTo(Domain.of(Range.between(-3L, 5L)));
        assertThat(bounds(write(Type.DATE, 5L, null))).isEqualTo(new Domain(List.of(Range.equalTo(5L)), true));
        assertThat(bounds(write(Type.DOUBLE, 1.5, 2.5))).isEqualTo(Domain.of(Range.between(1.5, 2.5)));
        assertThat(bounds(write(Type.VARCHAR, Bytes.of("a")))).isEqualTo(Domain.ofValue(Bytes.of("a")));
        assertThat(bounds(write(Type.BOOLEAN, null, null))).isEqualTo(Domain.ONLY_NULL);
    }

    @Test
    void aMissingNullCountIsUnknown() throws IOException {
        assertThat(boundsWith(write(Type.BIGINT, 1L), new Statistics())).isEqualTo(Domain.ALL);
    }

    @Test
    void nanLiesOutsideTheBounds() throws IOException {
        Path file = write(Type.DOUBLE, 1.0, Double.NaN);
        assertThat(boundsWith(file, stated(bits(1.0), bits(1.0)))).isEqualTo(Domain.ofValues(List.of(1.0, Double.NaN)));
        assertThat(boundsWith(file, stated(bits(1.0), bits(Double.NaN)))).isEqualTo(Domain.NOT_NULL);
    }

    @Test
    void reversedAndMisshapenBoundsAreIgnored() throws IOException {
        Path file = write(Type.BIGINT, 1L);
        assertThat(boundsWith(file, stated(Footers.littleEndian(9), Footers.littleEndian(2))))
                .isEqualTo(Domain.NOT_NULL);
        assertThat(boundsWith(file, stated(new byte[] {2}, new byte[] {9}))).isEqualTo(Domain.NOT_NULL);
    }

    @Test
    void aMaximumMayBeCutShort() throws IOException {
        assertThat(boundsWith(write(Type.VARCHAR, Bytes.of("abz")), stated(utf8("ab"), utf8("ab"))))
                .isEqualTo(Domain.of(new Range(Bytes.of("ab"), true, Bytes.of("ac"), false)));
    }

    @Test
    void oldWritersAreTrustedForNumbersOnly() throws IOException {
        Statistics old = new Statistics().setNull_count(0);
        old.setMin(Footers.littleEndian(1)).setMax(Footers.littleEndian(2));
        assertThat(boundsWith(write(Type.BIGINT, 1L), old)).isEqualTo(Domain.of(Range.between(1L, 2L)));
        Path text = write(Type.VARCHAR, Bytes.of("é"));
        assertThat(boundsWith(text, old)).isEqualTo(Domain.NOT_NULL);
        assertThat(bounds(Footers.edit(text, footer -> footer.unsetColumn_orders())))
                .isEqualTo(Domain.NOT_NULL);
    }

    @Test
    void boundsOfATypeWithoutAnOrderAreIgnored() throws IOException {
        Path file = Footers.edit(
                write(Type.BINARY, Bytes.of("a")),
                footer -> footer.schema.get(1).setConverted_type(ConvertedType.INTERVAL));
        assertThat(bounds(file)).isEqualTo(Domain.ALL);
    }

    @Test
    void nullsAreReadEvenIfTheCountDeniesThem() throws IOException {
        Table table = Table.of(Type.BIGINT, 1L, 1L, null, 1L, 1L);
        Path file = Footers.edit(
                table.write(folder.resolve("nulls")),
                footer -> Footers.firstChunk(footer).statistics.setNull_count(0));
        TestScan.read(file).assertSameAs(table);
    }

    @Test
    void writesBoundsThatCoverBothZeros() throws IOException {
        Statistics written = written(write(Type.DOUBLE, 0.0));
        assertThat(written.getMin_value()).isEqualTo(bits(-0.0));
        assertThat(written(write(Type.DOUBLE, -0.0)).getMax_value()).isEqualTo(bits(0.0));
    }

    @Test
    void duckDbFindsAWrittenNaN() throws Exception {
        Path file = write(Type.DOUBLE, 1.0, Double.NaN, 2.0);
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.text("SELECT count(*) FROM '" + file + "' WHERE x > 100"))
                    .isEqualTo("1");
        }
    }

    @Test
    void cutsLongStringsBetweenCharacters() throws IOException {
        Statistics written = written(write(Type.VARCHAR, Bytes.of("語".repeat(100))));
        assertThat(written.getMin_value()).isEqualTo(utf8("語".repeat(21)));
        assertThat(written.getMax_value()).isEqualTo(utf8("語".repeat(20) + (char) ('語' + 1)));
        assertThat(written.is_min_value_exact || written.is_max_value_exact).isFalse();
        assertThat(written(write(Type.VARCHAR, Bytes.of("\u007f".repeat(100)))).isSetMax_value())
                .isFalse();
    }

    private Path write(Type type, Object... values) throws IOException {
        return Table.of(type, values).write(Files.createTempFile(folder, "", ".parquet"));
    }

    private static Statistics written(Path file) throws IOException {
        return Footers.firstChunk(Footers.read(file)).statistics;
    }

    private static Statistics stated(byte[] minimum, byte[] maximum) {
        return new Statistics().setNull_count(0).setMin_value(minimum).setMax_value(maximum);
    }

    private static Domain boundsWith(Path file, Statistics statistics) throws IOException {
        return bounds(Footers.edit(file, footer -> Footers.firstChunk(footer).setStatistics(statistics)));
    }

    private static Domain bounds(Path file) {
        TestScan scan = new TestScan.Collector(TestScan.columns(file));
        scan.run(TestScan.FILES, TestScan.entry(file), Batch.CAPACITY);
        return scan.bounds.get(0).get(0);
    }

    private static byte[] bits(double value) {
        return Footers.littleEndian(Double.doubleToRawLongBits(value));
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }
}
