package dev.tarn.storage.parquet.codec;

import static dev.tarn.core.memory.Memory.asByteBuffer;

import com.github.luben.zstd.Zstd;
import dev.tarn.core.memory.Memory;
import dev.tarn.storage.parquet.encoding.ByteSink;
import io.airlift.compress.lz4.Lz4Compressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Compresses pages, for one thread. */
public final class Compressor {
    private static final int ZSTD_LEVEL = 3;

    private final Compression compression;
    private @Nullable Lz4Compressor lz4;

    public Compressor(Compression compression) {
        this.compression = compression;
    }

    /** Appends the compressed bytes to {@code out}. */
    public void compress(long from, int length, ByteSink out) throws IOException {
        // Snappy's worst case, which is the worst of them all.
        int room = Math.addExact(length, length / 6 + 128);
        long to = out.reserve(room);
        out.advance(
                switch (compression) {
                    case SNAPPY -> Snappy.rawCompress(from, length, to);
                    case ZSTD -> zstd(from, length, to, room);
                    case GZIP -> gzip(from, length, to);
                    case LZ4_RAW -> lz4(asByteBuffer(from, length), asByteBuffer(to, room));
                    case UNCOMPRESSED -> {
                        Memory.copy(from, to, length);
                        yield length;
                    }
                });
    }

    private static long zstd(long from, int length, long to, int room) throws IOException {
        long size = Zstd.compressUnsafe(to, room, from, length, ZSTD_LEVEL);
        if (Zstd.isError(size)) {
            throw new IOException(Zstd.getErrorName(size));
        }
        return size;
    }

    private static int gzip(long from, int length, long to) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(Memory.toArray(from, length));
        }
        Memory.copy(bytes.toByteArray(), 0, to, bytes.size());
        return bytes.size();
    }

    private int lz4(ByteBuffer from, ByteBuffer to) {
        if (lz4 == null) {
            lz4 = new Lz4Compressor();
        }
        lz4.compress(from, to);
        return to.position();
    }
}
