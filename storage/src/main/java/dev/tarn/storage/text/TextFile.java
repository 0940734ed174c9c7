package dev.tarn.storage.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.projection.Entry;
import dev.tarn.storage.fs.FileSystem;

/** A file, and how to name a place in it. Readers count no lines: one is found by reading the file again. */
public record TextFile(FileSystem files, Entry entry, Framing framing) {
    private static final int COUNTING_BYTES = 1 << 16;

    TextCompression compression() {
        return TextCompression.ofFile(entry.location().text());
    }

    /** Whether the bytes of the file are its text. */
    public boolean isPlain() {
        return compression() == TextCompression.NONE && framing.charset().equals(UTF_8);
    }

    /** As in {@code /data/a.csv, line 4}. */
    public String place(long offset) {
        return entry.location() + ", line " + lineAt(offset);
    }

    /** The problem follows the place, so it starts with its own punctuation. */
    public TarnException malformed(long offset, String problem) {
        return new TarnException(ErrorCode.MALFORMED_RECORD, place(offset) + problem);
    }

    /** Fails unless the block is UTF-8. */
    public void checkEncoding(Block block) {
        long invalid = ByteSearch.firstInvalidUtf8(block.address(), block.end());
        if (invalid < block.end()) {
            throw malformed(block.offsetOf(invalid), ": " + encodingAdvice());
        }
    }

    public String encodingAdvice() {
        return "the text is not " + framing.charset()
                + "; give its character set, such as 'windows-1252' or 'UTF-16', in " + framing.encodingOption();
    }

    private long lineAt(long offset) {
        try (Arena arena = new Arena(MemoryBudget.unlimited());
                TextBytes text = new TextBytes(this, arena)) {
            long address = arena.newBuffer().reserve(COUNTING_BYTES);
            long line = 1;
            byte previous = 0;
            for (long done = 0; done < offset; done += COUNTING_BYTES) {
                int length = text.read(address, (int) Math.min(COUNTING_BYTES, offset - done));
                for (int i = 0; i < length; i++) {
                    byte next = Memory.getByte(address + i);
                    if (next == '\r' || (next == '\n' && previous != '\r')) {
                        line++;
                    }
                    previous = next;
                }
            }
            return line;
        }
    }
}
