package dev.tarn.storage.parquet;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** Looks into footers, and makes them say what other writers' or broken ones do. */
final class Footers {
    private Footers() {}

    static FileMetaData read(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        return Util.readFileMetaData(new ByteArrayInputStream(bytes, start(bytes), bytes.length));
    }

    static ColumnMetaData firstChunk(FileMetaData footer) {
        return footer.row_groups.get(0).columns.get(0).meta_data;
    }

    /** Returns a changed copy of the file. */
    static Path edit(Path file, Consumer<FileMetaData> change) throws IOException {
        FileMetaData footer = read(file);
        change.accept(footer);
        byte[] bytes = Files.readAllBytes(file);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, start(bytes));
        return finish(out, footer, file.getParent());
    }

    /** Ends the bytes with a footer, and writes them to a new file. */
    static Path finish(ByteArrayOutputStream out, FileMetaData footer, Path folder) throws IOException {
        int start = out.size();
        Util.writeFileMetaData(footer, out);
        out.write(littleEndian(out.size() - start), 0, 4);
        out.write(out.toByteArray(), 0, 4);
        return Files.write(Files.createTempFile(folder, "edited", ".parquet"), out.toByteArray());
    }

    static byte[] littleEndian(long value) {
        return ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(value)
                .array();
    }

    static int start(byte[] bytes) {
        return bytes.length
                - 8
                - ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
    }
}
