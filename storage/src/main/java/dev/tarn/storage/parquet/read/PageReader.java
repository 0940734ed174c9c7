package dev.tarn.storage.parquet.read;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.storage.parquet.codec.Decompressor;
import dev.tarn.storage.parquet.encoding.BitPacking;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.encoding.CorruptDataException;
import dev.tarn.storage.parquet.encoding.HybridDecoder;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.metadata.Thrift;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** The pages of a chunk, in order. A page is read, verified and decompressed only if its content is asked for. */
final class PageReader {
    private static final int LIKELY_HEADER = 1 << 8;
    private static final int LONGEST_HEADER = 1 << 26;

    /** A data page of either version. It has no levels of a kind that can only be 0. */
    record DataPage(
            @Nullable HybridDecoder repetitions,
            @Nullable HybridDecoder definitions,
            Encoding encoding,
            ByteSource values) {}

    /** The memory that a data page is read into. */
    record PageBuffers(Buffer content, Buffer repetitions, Buffer definitions) {
        PageBuffers(Arena arena) {
            this(arena.newBuffer(), arena.newBuffer(), arena.newBuffer());
        }
    }

    private final ChunkBytes bytes;
    private final CompressionCodec codec;
    private PageHeader header = new PageHeader();

    PageReader(ChunkBytes bytes, CompressionCodec codec) {
        this.bytes = bytes;
        this.codec = codec;
    }

    /** Moves to the next page, which ends the life of the last one's content. */
    PageHeader next() {
        bytes.skip(header.compressed_page_size);
        check(bytes.remaining() > 0, "a column chunk ends before its last row");
        // A header does not give its own length, so a failure may only mean that more bytes are needed.
        for (int limit = LIKELY_HEADER; ; limit *= 8) {
            int length = (int) Math.min(limit, bytes.remaining());
            ByteSource source = bytes.peek(length);
            try {
                header = Thrift.read(source, new PageHeader());
                bytes.skip(length - source.remaining());
                return header;
            } catch (CorruptDataException e) {
                if (length == bytes.remaining() || length >= LONGEST_HEADER) {
                    throw e;
                }
            }
        }
    }

    boolean hasNext() {
        return bytes.remaining() > header.compressed_page_size;
    }

    /** Makes the page at this later place in the file the next one. */
    void skipTo(long position) {
        bytes.skipTo(position);
        header = new PageHeader();
    }

    /** The values, NULLs and empty arrays of the current page: none, unless it is a data page. */
    int entryCount() {
        if (header.type == PageType.DATA_PAGE) {
            check(header.isSetData_page_header(), "a data page is not described");
            return header.data_page_header.num_values;
        }
        if (header.type == PageType.DATA_PAGE_V2) {
            check(header.isSetData_page_header_v2(), "a data page is not described");
            return header.data_page_header_v2.num_values;
        }
        return 0;
    }

    /** The content of a dictionary page, always in the buffer, since it outlives the page. */
    ByteSource readDictionary(Buffer buffer) {
        ByteSource stored = stored();
        if (codec != CompressionCodec.UNCOMPRESSED) {
            return Decompressor.decompress(codec, stored, header.uncompressed_page_size, buffer);
        }
        long copy = buffer.reserve(stored.remaining());
        Memory.copy(stored.position(), copy, stored.remaining());
        return new ByteSource(copy, stored.remaining());
    }

    DataPage readData(Leaf leaf, PageBuffers buffers) {
        return header.type == PageType.DATA_PAGE ? readVersion1(leaf, buffers) : readVersion2(leaf, buffers.content);
    }

    private DataPage readVersion1(Leaf leaf, PageBuffers buffers) {
        DataPageHeader page = header.data_page_header;
        ByteSource content = Decompressor.decompress(codec, stored(), header.uncompressed_page_size, buffers.content);
        return new DataPage(
                takeLevels(content, page.repetition_level_encoding, leaf.repetition(), buffers.repetitions),
                takeLevels(content, page.definition_level_encoding, leaf.definedAt(), buffers.definitions),
                page.encoding,
                content);
    }

    private @Nullable HybridDecoder takeLevels(ByteSource content, Encoding encoding, int greatest, Buffer scratch) {
        if (greatest == 0) {
            return null;
        }
        if (encoding == Encoding.BIT_PACKED) {
            return HybridDecoder.ofReversedBits(content, BitPacking.widthOf(greatest), entryCount(), scratch);
        }
        check(encoding == Encoding.RLE, "levels have an encoding for values");
        return levels(content.slicePrefixed(), greatest);
    }

    private DataPage readVersion2(Leaf leaf, Buffer buffer) {
        DataPageHeaderV2 page = header.data_page_header_v2;
        ByteSource stored = stored();
        HybridDecoder repetitions = levels(stored.slice(page.repetition_levels_byte_length), leaf.repetition());
        HybridDecoder definitions = levels(stored.slice(page.definition_levels_byte_length), leaf.definedAt());
        int size =
                header.uncompressed_page_size - page.repetition_levels_byte_length - page.definition_levels_byte_length;
        ByteSource values = page.is_compressed ? Decompressor.decompress(codec, stored, size, buffer) : stored;
        return new DataPage(repetitions, definitions, page.encoding, values);
    }

    private @Nullable HybridDecoder levels(ByteSource source, int greatest) {
        return greatest == 0 ? null : new HybridDecoder(source, BitPacking.widthOf(greatest), entryCount());
    }

    private ByteSource stored() {
        ByteSource stored = bytes.peek(header.compressed_page_size);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(Memory.asByteBuffer(stored.position(), header.compressed_page_size));
            check((int) checksum.getValue() == header.crc, "a page does not match its checksum");
        }
        return stored;
    }
}
