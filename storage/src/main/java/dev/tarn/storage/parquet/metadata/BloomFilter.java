package dev.tarn.storage.parquet.metadata;

import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.encoding.CorruptDataException;
import java.util.List;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.XxHash;
import org.apache.parquet.format.BloomFilterHeader;

/** A chunk's split-block Bloom filter. All bits of a value lie in one block. */
public final class BloomFilter {
    private static final int BLOCK_BYTES = 32;
    private static final int LONGEST_HEADER = 64;

    /** A filter of up to this size is read in one call. Of a larger one, only the blocks in question are. */
    private static final int SMALL_FILTER = 1 << 14;

    private BloomFilter() {}

    /**
     * False only if the filter is sound, and shows that the chunk has none of the values.
     *
     * @param values plain ones, with no length before them
     */
    public static boolean mayHaveAny(ParquetFile file, Extent filter, List<byte[]> values, Buffer scratch) {
        boolean whole = filter.length() <= SMALL_FILTER;
        int length = whole ? (int) filter.length() : LONGEST_HEADER;
        ByteSource bytes = file.read(filter.start(), length, scratch);
        long blockCount = blockCount(bytes);
        long firstBlock = filter.start() + length - bytes.remaining();
        if (blockCount == 0 || firstBlock + blockCount * BLOCK_BYTES > filter.end()) {
            return true;
        }
        for (byte[] value : values) {
            long hash = new XxHash().hashBytes(value);
            long offset = (((hash >>> 32) * blockCount) >>> 32) * BLOCK_BYTES;
            long block = whole
                    ? bytes.position() + offset
                    : file.read(firstBlock + offset, BLOCK_BYTES, scratch).position();
            // A block is a filter too.
            if (new BlockSplitBloomFilter(Memory.toArray(block, BLOCK_BYTES)).findHash(hash)) {
                return true;
            }
        }
        return false;
    }

    /** Reads the header. Returns 0 if it is damaged, or describes another kind of filter. */
    private static long blockCount(ByteSource bytes) {
        try {
            BloomFilterHeader header = Thrift.read(bytes, new BloomFilterHeader());
            boolean known = header.algorithm.isSetBLOCK()
                    && header.hash.isSetXXHASH()
                    && header.compression.isSetUNCOMPRESSED();
            return known && header.numBytes > 0 && header.numBytes % BLOCK_BYTES == 0
                    ? header.numBytes / BLOCK_BYTES
                    : 0;
        } catch (CorruptDataException unusable) {
            return 0;
        }
    }
}
