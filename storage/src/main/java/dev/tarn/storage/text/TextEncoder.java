package dev.tarn.storage.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.RowText;
import dev.tarn.core.text.TextBuffer;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.storage.format.Encoder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;

/** Writes lines between a header and a footer. Each call is a compressed stream of its own, so a file keeps no codec. */
public final class TextEncoder implements Encoder {
    public static final int PREFERRED_ROWS = 1 << 15;

    private static final int FLUSH_BYTES = 1 << 17;

    private final RowText opening;
    private final RowText rows;
    private final String header;
    private final String footer;
    private final TextCompression compression;
    private final TextBuffer text = new TextBuffer();

    /** @param opening writes a file's rows up to the first whose first column is not NULL */
    public TextEncoder(RowText opening, RowText rows, String header, String footer, TextCompression compression) {
        this.opening = opening;
        this.rows = rows;
        this.header = header;
        this.footer = footer;
        this.compression = compression;
    }

    /** Writes as many lines around the rows as the framing skips. They are blank, but for the title. */
    public static TextEncoder framed(RowText rows, String title, Framing framing, TextCompression compression) {
        String header = framing.headerLines() == 0 ? "" : title + "\n".repeat(framing.headerLines());
        return new TextEncoder(rows, rows, header, "\n".repeat(framing.footerLines()), compression);
    }

    /** The error for a value that a table's format cannot hold. */
    public static TarnException refusal(String format, Column column, String text, String reason) {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT,
                "The value " + Excerpts.of(text) + " of column " + column.name() + " could not be read back from "
                        + format + ": " + reason);
    }

    @Override
    public FileState begin(WritableByteChannel out) throws IOException {
        Progress file = new Progress();
        write(header, file, out);
        return file;
    }

    @Override
    public void append(FileState file, List<FlatVector> columns, int offset, int rowCount, WritableByteChannel out)
            throws IOException {
        int end = offset + rowCount;
        Vector[] vectors = columns.toArray(Vector[]::new);
        Progress progress = (Progress) file;
        text.truncate(0);
        try (OutputStream stream = open(file, out)) {
            for (int row = offset; row < end; row++) {
                int start = text.length();
                (progress.opened ? rows : opening).appendRow(vectors, row, text);
                if (text.length() - start > BlockStream.MAX_RECORD_BYTES) {
                    throw new TarnException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "A row has more than 64 MB of text, so it could not be read back; use Parquet");
                }
                progress.opened = progress.opened || !columns.get(0).isNull(row);
                if (text.length() >= FLUSH_BYTES || row == end - 1) {
                    stream.write(text.array(), 0, text.length());
                    text.truncate(0);
                }
            }
        }
    }

    @Override
    public void finish(FileState file, WritableByteChannel out) throws IOException {
        write(footer, file, out);
        if (file.size() == 0) {
            // Other tools take an empty file for a truncated stream.
            open(file, out).close();
        }
    }

    private void write(String lines, FileState file, WritableByteChannel out) throws IOException {
        if (!lines.isEmpty()) {
            try (OutputStream stream = open(file, out)) {
                stream.write(lines.getBytes(UTF_8));
            }
        }
    }

    /** Closing the stream leaves the channel open. */
    private OutputStream open(FileState file, WritableByteChannel out) throws IOException {
        return compression.compress(new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                ByteBuffer buffer = ByteBuffer.wrap(bytes, offset, length);
                while (buffer.hasRemaining()) {
                    ((Progress) file).size += out.write(buffer);
                }
            }
        });
    }

    private static final class Progress implements FileState {
        private long size;
        private boolean opened;

        @Override
        public long size() {
            return size;
        }
    }
}
