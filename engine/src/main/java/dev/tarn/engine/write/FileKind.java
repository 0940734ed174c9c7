package dev.tarn.engine.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tarn.projection.Entry;
import dev.tarn.projection.Extensions;
import dev.tarn.storage.fs.FileStream;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The formats that COPY writes, and how a file that is already there is known to be of one. */
enum FileKind {
    PARQUET(Extensions.PARQUET),
    CSV(Set.of("csv", "tsv")),
    JSON(Extensions.JSON);

    private static final byte[] PARQUET_MAGIC = "PAR1".getBytes(US_ASCII);

    @SuppressWarnings("ImmutableEnumChecker") // It comes from Set.of.
    private final Set<String> extensions;

    FileKind(Set<String> extensions) {
        this.extensions = extensions;
    }

    /** The format that an option or an extension names. */
    static Optional<FileKind> named(String name) {
        return Arrays.stream(values())
                .filter(kind -> kind.extensions.contains(name.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    /** Whether a file is certainly of this format. */
    boolean includes(Entry file, FileSystem files) {
        String extension = Extensions.of(file.name());
        return extension.isEmpty() ? (this == PARQUET && isParquet(file, files)) : extensions.contains(extension);
    }

    /** The same inside a partition, where a file with no extension is data, as Hive and Athena write it. */
    boolean includesPartitionFile(Entry file, FileSystem files) {
        boolean bareText = this != PARQUET && Extensions.of(file.name()).isEmpty();
        return bareText ? !isParquet(file, files) : includes(file, files);
    }

    private static boolean isParquet(Entry file, FileSystem files) {
        try (InputStream in = new FileStream(files, file)) {
            return Arrays.equals(in.readNBytes(PARQUET_MAGIC.length), PARQUET_MAGIC);
        } catch (IOException e) {
            throw IoErrors.of("read", file.location(), e);
        }
    }
}
