package dev.tarn.storage.parquet.read;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.storage.parquet.codec.Decompressor;
import dev.tarn.storage.parquet.encoding.BitPacking;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.encoding.CorruptDataException;
import dev.tarn.storage.parquet.metadata.Thrift;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/** The pages of a chunk, in order. A page is read, verified and decompressed only if its content is asked for. */
final class PageReader {
    private static final int LIKELY_HEADER = 1 << 8;
    private static final int LONGEST_HEADER = 1 << 26;

    /** A data page of either version. */
    record DataPage(Encoding levelEncoding, ByteSource levels, Encoding encoding, ByteSource values) {}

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

    /** The rows of the current page: none, unless it is a data page. */
    int rowCount() {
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

    DataPage readData(boolean optional, Buffer buffer) {
        return header.type == PageType.DATA_PAGE ? readVersion1(optional, buffer) : readVersion2(buffer);
    }

    private DataPage readVersion1(boolean optional, Buffer buffer) {
        ByteSource content = Decompressor.decompress(codec, stored(), header.uncompressed_page_size, buffer);
        Encoding levelEncoding = header.data_page_header.definition_level_encoding;
        ByteSource levels;
        if (!optional) {
            levels = content.slice(0);
        } else if (levelEncoding == Encoding.BIT_PACKED) {
            levels = content.slice(BitPacking.bytesFor(rowCount(), 1));
        } else {
            check(levelEncoding == Encoding.RLE, "definition levels have an encoding for values");
            levels = content.slicePrefixed();
        }
        return new DataPage(levelEncoding, levels, header.data_page_header.encoding, content);
    }

    private DataPage readVersion2(Buffer buffer) {
        DataPageHeaderV2 page = header.data_page_header_v2;
        ByteSource stored = stored();
        stored.take(page.repetition_levels_byte_length);
        ByteSource levels = stored.slice(page.definition_levels_byte_length);
        int size =
                header.uncompressed_page_size - page.repetition_levels_byte_length - page.definition_levels_byte_length;
        ByteSource values = page.is_compressed ? Decompressor.decompress(codec, stored, size, buffer) : stored;
        return new DataPage(Encoding.RLE, levels, page.encoding, values);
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
