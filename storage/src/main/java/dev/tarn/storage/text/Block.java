package dev.tarn.storage.text;

import dev.tarn.core.memory.Memory;

/**
 * Whole records in a buffer, with {@link #PADDING} readable bytes after them.
 *
 * @param offset where they start in the file's text, once that is decompressed and in UTF-8
 */
public record Block(long address, int length, long offset) {
    public static final int PADDING = 64;

    public long end() {
        return address + length;
    }

    public long offsetOf(long inside) {
        return offset + inside - address;
    }

    /** Without the blank lines that it starts with. */
    public Block fromContent() {
        long start = address;
        while (start < end() && Dialect.isLineEnd(Memory.getByte(start))) {
            start++;
        }
        return from(start);
    }

    public Block from(long inside) {
        return new Block(inside, (int) (end() - inside), offsetOf(inside));
    }
}
