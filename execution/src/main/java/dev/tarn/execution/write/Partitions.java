package dev.tarn.execution.write;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import dev.tarn.storage.publish.Publication;
import dev.tarn.storage.publish.StagedFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The partitions that a write has met, and the count of their files. Thread-safe. */
final class Partitions {
    private final WriteSpec spec;
    private final Publication publication;
    private final int maxFiles;
    private final Map<List<@Nullable Object>, PartitionWriter> byKey = new LinkedHashMap<>();
    private int files;

    Partitions(WriteSpec spec, Publication publication, int maxFiles) {
        this.spec = spec;
        this.publication = publication;
        this.maxFiles = maxFiles;
    }

    /** A partition's first file counts from its first row, so a write of too many fails long before it would end. */
    synchronized PartitionWriter writerFor(List<@Nullable Object> key) {
        return byKey.computeIfAbsent(key, values -> {
            Location folder = spec.folderOf().apply(values);
            countFile();
            return new PartitionWriter(this, folder, spec.fileBytes());
        });
    }

    synchronized StagedFile newFile(Location folder, boolean first) {
        if (!first) {
            countFile();
        }
        return publication.stage(folder, spec.format().extension());
    }

    synchronized List<PartitionWriter> writers() {
        return List.copyOf(byKey.values());
    }

    synchronized Set<List<@Nullable Object>> keys() {
        return Set.copyOf(byKey.keySet());
    }

    synchronized int fileCount() {
        return files;
    }

    private void countFile() {
        if (files >= maxFiles) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "The write would make more than %,d files, so nothing was written. Partition by columns with"
                                    + " fewer values, write larger files, or raise the limit with SET copy_max_files",
                            maxFiles));
        }
        files++;
    }
}
