package dev.tarn.storage.parquet;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Column;
import dev.tarn.projection.Entry;
import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.format.FormatScan;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.format.SplitReader;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.parquet.metadata.FileSchema;
import dev.tarn.storage.parquet.metadata.Footer;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import dev.tarn.storage.parquet.read.ParquetReader;
import java.util.List;
import java.util.stream.IntStream;

/** Reads Parquet. It has no options. */
public record ParquetFormat() implements FileFormat {
    /** Reads the file's footer, unless it is cached. */
    public static FileSummary summarize(FileSystem files, Entry file) {
        try (Arena arena = new Arena(MemoryBudget.unlimited());
                ParquetFile parquet = new ParquetFile(files, file, null, arena.newBuffer())) {
            Footer footer = parquet.footer();
            FileSchema schema = footer.schema();
            List<Column> untyped = IntStream.range(0, schema.columns().size())
                    .filter(footer::hasOnlyNulls)
                    .mapToObj(schema.columns()::get)
                    .toList();
            return new FileSummary(schema.columns(), footer.rowCount(), schema.partitionColumns(), untyped);
        }
    }

    @Override
    public String describe() {
        return "parquet";
    }

    @Override
    public FormatScan newScan(ScanRequest request) {
        return new FormatScan() {
            @Override
            public SplitReader newReader(Arena arena) {
                return new ParquetReader(request, arena);
            }

            /** No file outlives its split. */
            @Override
            public void close() {}
        };
    }
}
