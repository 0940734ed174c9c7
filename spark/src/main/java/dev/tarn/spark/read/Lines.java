package dev.tarn.spark.read;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.spark.sql.execution.datasources.HadoopFileLinesReader;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The lines that Spark finds in a piece of a file, after the header's. */
final class Lines implements Rows<byte[]> {
    private final PartitionedFile file;
    private final Configuration hadoop;
    private final int headerLines;
    private @Nullable HadoopFileLinesReader reader;
    private long number;

    Lines(PartitionedFile file, Configuration hadoop, int headerLines) {
        this.file = file;
        this.hadoop = hadoop;
        this.headerLines = file.start() == 0 ? headerLines : 0;
    }

    static TarnException malformed(PartitionedFile file, long line, String problem) {
        return new TarnException(
                ErrorCode.MALFORMED_RECORD,
                file.toPath() + ", line " + line + (file.start() == 0 ? "" : " after byte " + file.start()) + ": "
                        + problem);
    }

    @Override
    public byte @Nullable [] next() {
        if (reader == null) {
            reader = new HadoopFileLinesReader(file, hadoop);
        }
        while (reader.hasNext()) {
            Text line = reader.next();
            if (++number > headerLines) {
                byte[] bytes = line.copyBytes();
                if (!UTF8String.fromBytes(bytes).isValid()) {
                    throw malformed("the text is not UTF-8");
                }
                return bytes;
            }
        }
        return null;
    }

    /** The error for the last line. */
    TarnException malformed(String problem) {
        return malformed(file, number, problem);
    }

    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
        }
    }
}
