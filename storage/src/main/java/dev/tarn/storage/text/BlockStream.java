package dev.tarn.storage.text;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;

/**
 * Cuts a file into blocks of whole records. Each block starts where the one before ended, so no boundary is a guess.
 * Cutting is cheap and is done by one thread at a time, into its own buffer; the costly work on blocks is parallel.
 */
public final class BlockStream implements AutoCloseable {
    public static final int BLOCK_BYTES = 1 << 19;
    public static final int MAX_RECORD_BYTES = 64 << 20;

    private static final int BYTE_ORDER_MARK = 0xBFBBEF;
    private static final int BYTE_ORDER_MARK_BYTES = 3;
    /** The longest record, a CRLF and a byte to look ahead. */
    private static final int MAX_BLOCK_BYTES = MAX_RECORD_BYTES + 3;

    private final TextFile file;
    private final Cutter cutter;
    private final int blockBytes;
    private final TextBytes text;
    private byte[] carried = new byte[0];
    private long offset;
    private int linesToSkip;
    private boolean exhausted;

    public BlockStream(TextFile file, Cutter cutter, int blockBytes, Arena arena) {
        this.file = file;
        this.cutter = cutter;
        this.blockBytes = Math.max(blockBytes, BYTE_ORDER_MARK_BYTES);
        this.linesToSkip = file.framing().headerLines();
        this.text = new TextBytes(file, arena);
    }

    public boolean isExhausted() {
        return exhausted;
    }

    /** How much of the file, as it is stored, has not been taken in. */
    long unreadFileBytes() {
        return text.unreadFileBytes();
    }

    /** The next block, valid until the buffer is used again. Only the last can be empty. */
    public Block next(Buffer buffer) {
        // A failure ends the stream for every thread.
        exhausted = true;
        int filled = carried.length;
        Memory.copy(carried, 0, buffer.reserve(filled), filled);
        while (true) {
            long wanted = Math.min(
                    filled + Math.min(Math.max(blockBytes, filled), text.remainingAtMost() + 1), MAX_BLOCK_BYTES);
            long address = buffer.grow(wanted + Block.PADDING, filled);
            filled += text.read(address + filled, (int) wanted - filled);
            boolean atEnd = filled < wanted;

            long end = address + filled;
            long start = skipPreamble(address, end, atEnd);
            offset += start - address;
            long cut = linesToSkip > 0 ? start : cut(start, end, atEnd);
            if (cut > start || atEnd) {
                exhausted = atEnd;
                Block block = new Block(start, (int) (cut - start), offset);
                carried = Memory.toArray(cut, atEnd ? 0 : (int) (end - cut));
                offset += block.length();
                return block;
            }
            filled = (int) (end - start);
            Memory.copy(start, address, filled);
            if (filled == MAX_BLOCK_BYTES) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        file.place(offset) + ": the record is longer than the limit of 64 MB; look for a quote or a "
                                + "bracket that is never closed, or for missing line ends");
            }
        }
    }

    @Override
    public void close() {
        text.close();
    }

    private long skipPreamble(long address, long end, boolean atEnd) {
        long start = address;
        if (offset == 0
                && end - address >= BYTE_ORDER_MARK_BYTES
                && (Memory.getInt(address) & 0xFFFFFF) == BYTE_ORDER_MARK) {
            start += BYTE_ORDER_MARK_BYTES;
        }
        long wholeLines = atEnd || linesToSkip == 0 ? end : Boundaries.endOfWholeLines(start, end);
        for (; linesToSkip > 0 && start < wholeLines; linesToSkip--) {
            start = Boundaries.nextLine(start, wholeLines);
        }
        return Math.max(start, Math.min(address + cutter.dataOffset() - offset, end));
    }

    /** Holds back the lines that would be the footer if the file ended here. */
    private long cut(long start, long end, boolean atEnd) {
        int footerLines = file.framing().footerLines();
        long limit = atEnd || footerLines == 0 ? end : Boundaries.endOfWholeLines(start, end);
        for (int i = 0; i < footerLines && limit > start; i++) {
            limit = Boundaries.lastLine(start, limit);
        }
        return cutter.cut(file, new Block(start, (int) (limit - start), offset), atEnd);
    }
}
