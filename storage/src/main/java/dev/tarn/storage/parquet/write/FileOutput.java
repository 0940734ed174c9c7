package dev.tarn.storage.parquet.write;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.storage.parquet.codec.Compression;
import dev.tarn.storage.parquet.codec.Compressor;
import dev.tarn.storage.parquet.encoding.ByteSink;
import dev.tarn.storage.parquet.metadata.Footer;
import dev.tarn.storage.parquet.metadata.Thrift;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.zip.CRC32;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import shaded.parquet.org.apache.thrift.TSerializable;

/** Frames pages and footers, and gathers them so that a small row group takes one system call. */
final class FileOutput {
    private static final int FLUSH_BYTES = 1 << 18;

    private final Compressor compressor;
    private final ByteSink compressed;
    private final ByteSink pending;
    private long flushed;

    FileOutput(Compression compression, Arena arena) {
        this.compressor = new Compressor(compression);
        this.compressed = new ByteSink(arena);
        this.pending = new ByteSink(arena);
    }

    /** Continues a file of which that much is written. */
    void resume(long size) {
        flushed = size;
        pending.clear();
        if (size == 0) {
            pending.writeInt(Footer.MAGIC);
        }
    }

    long position() {
        return flushed + pending.size();
    }

    /** Completes the header, and returns what it and the content take before compression. */
    long writePage(PageHeader header, ByteSink content, WritableByteChannel out) throws IOException {
        compressed.clear();
        compressor.compress(content.address(), content.size(), compressed);
        CRC32 checksum = new CRC32();
        checksum.update(Memory.asByteBuffer(compressed.address(), compressed.size()));
        header.setUncompressed_page_size(content.size())
                .setCompressed_page_size(compressed.size())
                .setCrc((int) checksum.getValue());
        int headerSize = write(header);
        pending.write(compressed.address(), compressed.size());
        if (pending.size() >= FLUSH_BYTES) {
            flush(out);
        }
        return (long) headerSize + content.size();
    }

    void writeFooter(FileMetaData metadata) {
        pending.writeInt(write(metadata));
        pending.writeInt(Footer.MAGIC);
    }

    /** Returns the size of the file. */
    long flush(WritableByteChannel out) throws IOException {
        ByteBuffer bytes = Memory.asByteBuffer(pending.address(), pending.size());
        while (bytes.hasRemaining()) {
            flushed += out.write(bytes);
        }
        pending.clear();
        return flushed;
    }

    private int write(TSerializable structure) {
        int start = pending.size();
        Thrift.write(structure, pending);
        return pending.size() - start;
    }
}
