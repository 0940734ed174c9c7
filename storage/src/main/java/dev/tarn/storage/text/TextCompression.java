package dev.tarn.storage.text;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** How a text file is compressed, which its name tells. In each codec, streams put end to end are one stream. */
public enum TextCompression {
    NONE(""),
    GZIP(".gz"),
    ZSTD(".zst"),
    BZIP2(".bz2");

    private static final List<String> UNREADABLE = List.of(".snappy", ".lz4", ".lzo", ".deflate", ".xz", ".zip");
    private static final int BUFFER_BYTES = 1 << 16;

    private final String extension;

    TextCompression(String extension) {
        this.extension = extension;
    }

    /** The codec that an option names. */
    public static TextCompression named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "none", "uncompressed" -> NONE;
            case "gzip", "gz" -> GZIP;
            case "zstd", "zst" -> ZSTD;
            case "bzip2", "bz2" -> BZIP2;
            default ->
                throw new TarnException(
                        ErrorCode.INVALID_OPTION,
                        "Text cannot be compressed with '" + name + "'; use gzip, zstd, bzip2 or none");
        };
    }

    /** The codec of a file with this name or path. */
    public static TextCompression ofFile(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (String extension : UNREADABLE) {
            if (lower.endsWith(extension)) {
                throw TarnException.notSupported(
                        "text compressed as " + extension + " (" + name + "); use .gz, .zst or .bz2");
            }
        }
        for (TextCompression codec : values()) {
            if (codec != NONE
                    && (lower.endsWith(codec.extension)
                            || lower.endsWith("." + codec.name().toLowerCase(Locale.ROOT)))) {
                return codec;
            }
        }
        return NONE;
    }

    /** With its dot, or empty. */
    public String extension() {
        return extension;
    }

    public InputStream decompress(InputStream in) throws IOException {
        return this == NONE ? in : Codecs.decompress(this, new BufferedInputStream(in, BUFFER_BYTES));
    }

    OutputStream compress(OutputStream out) throws IOException {
        return this == NONE ? out : Codecs.compress(this, out);
    }

    /** Apart, so that plain text loads none of these libraries. */
    private static final class Codecs {
        static InputStream decompress(TextCompression codec, InputStream in) throws IOException {
            return switch (codec) {
                case NONE -> in;
                // The JDK's reader stops without a word at a damaged header of a later member.
                case GZIP ->
                    GzipCompressorInputStream.builder()
                            .setInputStream(in)
                            .setDecompressConcatenated(true)
                            .get();
                case ZSTD -> new ZstdInputStreamNoFinalizer(in);
                case BZIP2 -> new BZip2CompressorInputStream(in, true);
            };
        }

        static OutputStream compress(TextCompression codec, OutputStream out) throws IOException {
            return switch (codec) {
                case NONE -> out;
                case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
                case ZSTD -> new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
                case BZIP2 -> new BZip2CompressorOutputStream(out);
            };
        }
    }
}
