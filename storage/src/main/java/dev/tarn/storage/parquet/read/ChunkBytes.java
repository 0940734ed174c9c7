package dev.tarn.storage.parquet.read;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.metadata.Chunk;
import dev.tarn.storage.parquet.metadata.ParquetFile;

/** A window that moves forwards over a chunk, so that memory follows the size of a page and not of a row group. */
final class ChunkBytes {
    static final int READ_AHEAD = 1 << 15;

    private final ParquetFile file;
    private final Buffer window;
    private final long end;
    private long position;
    private long windowStart;
    private long windowEnd;

    ChunkBytes(ParquetFile file, Chunk chunk, Buffer window) {
        this.file = file;
        this.window = window;
        this.position = chunk.pages().start();
        this.end = chunk.pages().end();
    }

    long remaining() {
        return end - position;
    }

    void skipTo(long target) {
        skip(target - position);
    }

    void skip(long length) {
        checkAvailable(length);
        position += length;
    }

    /** The next bytes, without passing over them. They are valid until the next call. */
    ByteSource peek(int length) {
        checkAvailable(length);
        if (file.isSmall()) {
            return new ByteSource(file.content() + position, length);
        }
        if (position + length > windowEnd) {
            slide((int) Math.min(remaining(), Math.min((long) length + READ_AHEAD, Integer.MAX_VALUE)));
        }
        return new ByteSource(window.address() + position - windowStart, length);
    }

    private void slide(int length) {
        int kept = (int) Math.max(windowEnd - position, 0);
        if (kept > 0) {
            Memory.copy(window.address() + position - windowStart, window.address(), kept);
        }
        file.read(position + kept, window.grow(length, kept) + kept, length - kept);
        windowStart = position;
        windowEnd = position + length;
    }

    private void checkAvailable(long length) {
        check(length >= 0 && length <= remaining(), "a page reaches beyond its column chunk");
    }
}
