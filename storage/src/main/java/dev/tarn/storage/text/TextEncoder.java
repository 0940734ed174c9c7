package dev.tarn.storage.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.text.RowText;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.storage.format.Encoder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;

/** Writes lines between a header and a footer. Each call is a compressed stream of its own, so a file keeps no codec. */
final class TextEncoder implements Encoder {
    static final int PREFERRED_ROWS = 1 << 15;

    private static final int FLUSH_CHARS = 1 << 17;

    private final RowText opening;
    private final RowText rows;
    private final String header;
    private final String footer;
    private final TextCompression compression;
    private final StringBuilder text = new StringBuilder();

    TextEncoder(RowText rows, String header, String footer, TextCompression compression) {
        this(rows, rows, header, footer, compression);
    }

    /** @param opening writes a file's rows up to the first whose first column is not NULL */
    TextEncoder(RowText opening, RowText rows, String header, String footer, TextCompression compression) {
        this.opening = opening;
        this.rows = rows;
        this.header = header;
        this.footer = footer;
        this.compression = compression;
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
        Progress progress = (Progress) file;
        text.setLength(0);
        try (OutputStream stream = open(file, out)) {
            for (int i = offset; i < end; i++) {
                int row = i;
                (progress.opened ? rows : opening)
                        .appendRow(column -> columns.get(column).get(row), text);
                progress.opened = progress.opened || !columns.get(0).isNull(row);
                if (text.length() >= FLUSH_CHARS || row == end - 1) {
                    stream.write(text.toString().getBytes(UTF_8));
                    text.setLength(0);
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
