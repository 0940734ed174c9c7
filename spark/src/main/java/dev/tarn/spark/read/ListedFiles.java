package dev.tarn.spark.read;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Entry;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.IoErrors;
import dev.tarn.storage.fs.LocalPaths;
import dev.tarn.storage.store.StoredEntry;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import scala.collection.immutable.Map;

/** Carries the version of a file from the driver's listing to the executor, which reads that version or none. */
public final class ListedFiles {
    private static final String TAG = "tarn.tag";

    private ListedFiles() {}

    /** A whole file, under the name by which Hadoop finds it. */
    public static PartitionedFile describe(Entry file, FileSystem files, InternalRow constants) {
        if (file instanceof StoredEntry stored) {
            Path path = new Path(stored.location().text().replaceFirst("^s3:", "s3a:"));
            return whole(
                    file,
                    path,
                    stored.modified().toEpochMilli(),
                    stored.version().tag(),
                    constants);
        }
        java.nio.file.Path local = files.localPath(file.location());
        try {
            Path path = new Path("file", null, LocalPaths.locationOf(local).text());
            return whole(file, path, Files.getLastModifiedTime(local).toMillis(), "", constants);
        } catch (IOException e) {
            throw IoErrors.of("read", file.location(), e);
        }
    }

    public static PartitionedFile piece(PartitionedFile file, long start, long length) {
        return file.copy(
                file.partitionValues(),
                file.filePath(),
                start,
                length,
                file.locations(),
                file.modificationTime(),
                file.fileSize(),
                file.otherConstantMetadataColumnValues());
    }

    /** To be called once the file is open: from then on its content is fixed, or the store's client notices. */
    static void checkUnchanged(PartitionedFile file, Configuration hadoop) throws IOException {
        Path path = file.toPath();
        boolean same;
        try {
            same = isSame(file, path.getFileSystem(hadoop).getFileStatus(path));
        } catch (FileNotFoundException gone) {
            same = false;
        }
        if (!same) {
            throw new TarnException(
                    ErrorCode.CONCURRENT_WRITE,
                    path + " has changed since the driver listed it, or is not on this executor; run the query again"
                            + " if something has written to the table");
        }
    }

    private static boolean isSame(PartitionedFile listed, FileStatus now) {
        if (now.getLen() != listed.fileSize()) {
            return false;
        }
        String tag = (String) listed.otherConstantMetadataColumnValues().apply(TAG);
        if (tag.startsWith("\"") && now instanceof EtagSource object && object.getEtag() != null) {
            return object.getEtag().replace("\"", "").equals(tag.replace("\"", ""));
        }
        // An object store lists milliseconds, and gives seconds for one object.
        long unit = tag.isEmpty() || "hdfs".equals(now.getPath().toUri().getScheme()) ? 1 : 1000;
        return now.getModificationTime() / unit == listed.modificationTime() / unit;
    }

    private static PartitionedFile whole(Entry file, Path path, long modified, String tag, InternalRow constants) {
        return new PartitionedFile(
                constants,
                SparkPath.fromPath(path),
                0,
                file.size(),
                new String[0],
                modified,
                file.size(),
                new Map.Map1<>(TAG, tag));
    }
}
