package dev.tarn.storage.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.Cancellation;
import dev.tarn.core.Warnings;
import dev.tarn.core.domain.Domain;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import dev.tarn.storage.format.ColumnLoader;
import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.format.FormatScan;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.format.Split;
import dev.tarn.storage.format.SplitOutput;
import dev.tarn.storage.format.SplitReader;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.FileSystems;
import dev.tarn.storage.text.infer.InferredSchema;
import dev.tarn.storage.text.infer.Survey;
import dev.tarn.storage.text.infer.Tasks;
import dev.tarn.storage.text.sniff.CsvOptions;
import dev.tarn.storage.text.sniff.CsvSniffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** Writes files, and scans them into rows of each value's text. */
abstract class TextFixture {
    static final FileSystem FILES = FileSystems.create(List.of());

    @TempDir
    Path folder;

    Warnings warnings = new Warnings();
    int blockBytes = BlockStream.BLOCK_BYTES;
    int batchRows = 1024;
    private int written;

    /** As in {@code columns("id BIGINT", "name VARCHAR")}. */
    static List<Column> columns(String... declarations) {
        return Arrays.stream(declarations)
                .map(declaration -> declaration.split(" "))
                .map(words -> new Column(words[0], type(words[1])))
                .toList();
    }

    static List<String> row(String... values) {
        return Arrays.asList(values);
    }

    static CsvOptions options(Object... namesAndValues) {
        Map<String, Object> named = new HashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            named.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return CsvOptions.of(named, TextFixture::type);
    }

    static Entry entry(Path path) {
        return FILES.find(new Location(path.toString()));
    }

    Entry file(String text) {
        return file(".csv", text.getBytes(UTF_8));
    }

    /** The files are named f1, f2 and so on. */
    Entry file(String extension, byte[] bytes) {
        try {
            return entry(Files.write(folder.resolve("f" + ++written + extension), bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    InferredSchema infer(CsvOptions options, boolean exhaustive, Entry... files) {
        Tasks parallel = (count, task) -> IntStream.range(0, count).parallel().forEach(task);
        return new CsvSniffer(new Survey(FILES, MemoryBudget.unlimited(), new Cancellation(), parallel), options)
                .infer(List.of(files), exhaustive, warnings);
    }

    List<List<String>> scan(InferredSchema schema, Entry... files) {
        return scan(schema.format(), schema.columns(), files);
    }

    List<List<String>> scan(FileFormat format, List<Column> columns, Entry... files) {
        BitSet needed = new BitSet();
        needed.set(0, columns.size());
        return scan(format, columns, needed, files);
    }

    List<List<String>> scan(FileFormat format, List<Column> columns, BitSet needed, Entry... files) {
        try (Arena arena = new Arena(MemoryBudget.unlimited())) {
            ScanRequest request = new ScanRequest(FILES, columns, needed, batchRows, ZoneOffset.UTC, warnings, arena);
            Collector collector = new Collector(needed);
            try (FormatScan scan = ((TextFormat) format).newScan(request, blockBytes)) {
                List<SplitReader> readers = List.of(scan.newReader(arena), scan.newReader(arena));
                Arrays.stream(files).map(Split.WholeFile::new).forEach(collector.splits::add);
                for (int i = 0; !collector.splits.isEmpty(); i++) {
                    readers.get(i % 2).read(collector.splits.pop(), collector);
                }
            }
            return collector.rows;
        }
    }

    private static Type type(String name) {
        return name.equals("DECIMAL") ? Type.decimal(9, 2) : Type.plain(Kind.valueOf(name));
    }

    private static final class Collector implements SplitOutput {
        final Deque<Split> splits = new ArrayDeque<>();
        final List<List<String>> rows = new ArrayList<>();
        private final Selection selection = new Selection();
        private final BitSet needed;

        Collector(BitSet needed) {
            this.needed = needed;
        }

        @Override
        public void fork(Split later) {
            splits.push(later);
        }

        @Override
        public boolean wants(IntFunction<Domain> bounds) {
            return true;
        }

        @Override
        public void emit(int rowCount, ColumnLoader loader) {
            List<Vector> vectors = needed.stream()
                    .mapToObj(column -> loader.load(column, selection.selectAll(rowCount)))
                    .toList();
            for (int row = 0; row < rowCount; row++) {
                List<String> values = new ArrayList<>();
                for (Vector vector : vectors) {
                    Object value = vector.get(row);
                    values.add(value == null ? null : ValueText.format(vector.type(), value, ZoneOffset.UTC));
                }
                rows.add(values);
            }
        }
    }
}
