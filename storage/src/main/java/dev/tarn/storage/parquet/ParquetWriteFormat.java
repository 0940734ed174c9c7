package dev.tarn.storage.parquet;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Column;
import dev.tarn.storage.format.Encoder;
import dev.tarn.storage.format.WriteFormat;
import dev.tarn.storage.parquet.codec.Compression;
import dev.tarn.storage.parquet.write.ParquetEncoder;
import java.time.ZoneId;
import java.util.List;

/** Writes Parquet, in row groups of {@code preferredRows}. */
public record ParquetWriteFormat(Compression compression, int preferredRows) implements WriteFormat {
    public static final ParquetWriteFormat DEFAULT = new ParquetWriteFormat(Compression.SNAPPY, 122_880);

    @Override
    public String extension() {
        return ".parquet";
    }

    @Override
    public Encoder newEncoder(List<Column> columns, List<Column> partitionColumns, ZoneId zone, Arena arena) {
        return new ParquetEncoder(columns, partitionColumns, compression, arena);
    }
}
