package dev.tarn.storage.parquet.codec;

import static dev.tarn.core.memory.Memory.asByteBuffer;
import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import com.github.luben.zstd.Zstd;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.encoding.CorruptDataException;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** Decompresses pages. A codec's library is loaded when a page first needs it. */
public final class Decompressor {
    private static final int GZIP_BUFFER = 1 << 16;

    private Decompressor() {}

    public static boolean supports(CompressionCodec codec) {
        return codec != CompressionCodec.LZO && codec != CompressionCodec.BROTLI;
    }

    /** Returns exactly {@code size} bytes: in the buffer or, if they are not compressed, where they are. */
    public static ByteSource decompress(CompressionCodec codec, ByteSource source, int size, Buffer buffer) {
        if (codec == CompressionCodec.UNCOMPRESSED) {
            return source;
        }
        int length = (int) source.remaining();
        check(size >= 0 && size <= length * greatestRatio(codec), "a page claims an impossible size");
        long to = buffer.reserve(size);
        check(size == 0 || expand(codec, source.position(), length, to, size) == size, "a page does not decompress");
        return new ByteSource(to, size);
    }

    /** How far the codec can shrink anything, which keeps a false size from being allocated. */
    private static long greatestRatio(CompressionCodec codec) {
        return switch (codec) {
            case SNAPPY -> 22;
            case LZ4, LZ4_RAW -> 255;
            case GZIP -> 1032;
            default -> 32_768;
        };
    }

    /** Writes at most {@code size} bytes, and returns that number only if it is all there is. */
    private static long expand(CompressionCodec codec, long from, int length, long to, int size) {
        try {
            return switch (codec) {
                case SNAPPY ->
                    new ByteSource(from, length).readVarint() == size ? Snappy.rawUncompress(from, length, to) : -1;
                case ZSTD -> Zstd.decompressUnsafe(to, size, from, length);
                case GZIP -> gunzip(from, length, to, size);
                case LZ4_RAW -> expandLz4(asByteBuffer(from, length), asByteBuffer(to, size));
                case LZ4 -> expandLegacyLz4(asByteBuffer(from, length), asByteBuffer(to, size));
                default -> throw new IllegalArgumentException(codec.name());
            };
        } catch (IOException | RuntimeException e) {
            throw new CorruptDataException("a page does not decompress", e);
        }
    }

    private static long gunzip(long from, int length, long to, int size) throws IOException {
        try (InputStream in = new GZIPInputStream(
                new ByteArrayInputStream(Memory.toArray(from, length)), Math.min(length + 1, GZIP_BUFFER))) {
            byte[] piece = new byte[Math.min(size, GZIP_BUFFER)];
            int done = 0;
            for (int read = in.read(piece); read >= 0; read = in.read(piece)) {
                if (read > size - done) {
                    return -1;
                }
                Memory.copy(piece, 0, to + done, read);
                done += read;
            }
            return done;
        }
    }

    private static int expandLz4(ByteBuffer from, ByteBuffer to) {
        new Lz4Decompressor().decompress(from, to);
        return to.position();
    }

    /** Under this name Hadoop wrote blocks that each follow their two sizes, and others wrote one bare block. */
    private static int expandLegacyLz4(ByteBuffer from, ByteBuffer to) {
        from.order(ByteOrder.BIG_ENDIAN);
        if (!hasHadoopFrames(from, to.remaining())) {
            return expandLz4(from, to);
        }
        for (int at = 0; at < from.limit(); at += 8 + from.getInt(at + 4)) {
            expandLz4(from.slice(at + 8, from.getInt(at + 4)), to);
        }
        return to.position();
    }

    private static boolean hasHadoopFrames(ByteBuffer bytes, int size) {
        long at = 0;
        long total = 0;
        while (at + 8 <= bytes.limit()) {
            total += bytes.getInt((int) at);
            at += 8 + Integer.toUnsignedLong(bytes.getInt((int) at + 4));
        }
        return at == bytes.limit() && total == size;
    }
}
