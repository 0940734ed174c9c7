package dev.tarn.engine.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tarn.projection.Entry;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The formats that COPY writes, and how a file that is already there is known to be of one. */
enum FileKind {
    PARQUET("parquet", "parq", "pq"),
    CSV("csv", "tsv"),
    JSON("json", "jsonl", "ndjson");

    private static final Pattern COMPRESSION = Pattern.compile("\\.(gz|zst|bz2)$");
    private static final byte[] PARQUET_MAGIC = "PAR1".getBytes(US_ASCII);

    @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
    private final List<String> extensions;

    FileKind(String... extensions) {
        this.extensions = List.of(extensions);
    }

    /** The format that an option or an extension names. */
    static Optional<FileKind> named(String name) {
        return Arrays.stream(values())
                .filter(kind -> kind.extensions.contains(name.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    /** In lower case, without that of a codec; empty if there is none. */
    static String extensionOf(String fileName) {
        String name = COMPRESSION.matcher(fileName.toLowerCase(Locale.ROOT)).replaceFirst("");
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1);
    }

    /** Whether a file is certainly of this format. */
    boolean includes(Entry file, FileSystem files) {
        String extension = extensionOf(file.name());
        return extension.isEmpty() ? (this == PARQUET && isParquet(file, files)) : extensions.contains(extension);
    }

    /** The same inside a partition, where a file with no extension is data, as Hive and Athena write it. */
    boolean includesPartitionFile(Entry file, FileSystem files) {
        boolean bareText = this != PARQUET && extensionOf(file.name()).isEmpty();
        return bareText ? !isParquet(file, files) : includes(file, files);
    }

    private static boolean isParquet(Entry file, FileSystem files) {
        try (InputStream in = Files.newInputStream(files.localPath(file.location()))) {
            return Arrays.equals(in.readNBytes(PARQUET_MAGIC.length), PARQUET_MAGIC);
        } catch (IOException e) {
            throw IoErrors.of("read", file.location(), e);
        }
    }
}
