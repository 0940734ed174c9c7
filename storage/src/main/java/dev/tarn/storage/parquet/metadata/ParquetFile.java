package dev.tarn.storage.parquet.metadata;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.memory.Memory;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.InputFile;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.encoding.CorruptDataException;
import java.util.zip.CRC32C;
import org.apache.parquet.format.FileMetaData;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TSerializable;

/**
 * One version of a file, for one thread. It is opened only when bytes are needed, and a small one is then read in one
 * call. If another file has taken its place since it was listed, that is an error: a footer never meets other pages.
 */
public final class ParquetFile implements AutoCloseable {
    private static final int SMALL_FILE = 1 << 16;
    private static final int LIKELY_TAIL = 1 << 14;
    private static final int LONGEST_FOOTER = 1 << 28;
    private static final int LONGEST_INDEX = 1 << 24;
    /** The footer's length, and the magic number. */
    private static final int TRAILER = 8;
    /** "PARE". */
    private static final int ENCRYPTED_MAGIC = 0x45524150;

    private final FileSystem files;
    private final Entry entry;
    private final Buffer buffer;
    private @Nullable Footer footer;
    private @Nullable InputFile input;
    private boolean resident;

    /**
     * @param footer that of this version, if it is known
     * @param buffer borrowed until the file is closed
     */
    public ParquetFile(FileSystem files, Entry entry, @Nullable Footer footer, Buffer buffer) {
        this.files = files;
        this.entry = entry;
        this.footer = footer;
        this.buffer = buffer;
    }

    public Location location() {
        return entry.location();
    }

    /** Whether the whole file is read at once, so that dividing it among workers would read it again. */
    public boolean isSmall() {
        return entry.size() <= SMALL_FILE;
    }

    public Footer footer() {
        if (footer == null) {
            footer = FooterCache.SHARED.get(entry);
        }
        if (footer == null) {
            footer = loadFooter();
        }
        return footer;
    }

    /** The address of a small file's bytes, valid until it is closed. */
    public long content() {
        if (!resident) {
            try (InputFile small = files.open(entry.location())) {
                int size = (int) entry.size();
                read(small, 0, buffer.reserve(size), size);
            }
            // Comparing the footers spares a small file the system call that comparing versions takes.
            if (footer != null && !hasFooter(footer)) {
                // A rewrite within one tick of the clock can leave the version as it was.
                FooterCache.SHARED.invalidate(entry.location());
                throw changed();
            }
            resident = true;
        }
        return buffer.address();
    }

    /** Reads a part of a file that is not small. */
    public void read(long position, long address, int length) {
        read(input(), position, address, length);
    }

    /** See {@link InputFile#announce}. The file is not small. */
    public void announce(Extent extent) {
        input().announce(extent.start(), extent.length());
    }

    /** Bytes that lie within the file, valid until the buffer is used again. */
    ByteSource read(long position, int length, Buffer scratch) {
        if (isSmall()) {
            return new ByteSource(content() + position, length);
        }
        read(position, scratch.reserve(length), length);
        return new ByteSource(scratch.address(), length);
    }

    /** Null if the index is missing or cannot be parsed: the pages can be read without it. */
    <T extends TSerializable> @Nullable T readIndex(@Nullable Extent extent, T structure, Buffer scratch) {
        if (extent == null || extent.length() > LONGEST_INDEX) {
            return null;
        }
        try {
            return Thrift.read(read(extent.start(), (int) extent.length(), scratch), structure);
        } catch (CorruptDataException unusable) {
            return null;
        }
    }

    @Override
    public void close() {
        if (input != null) {
            input.close();
        }
    }

    private InputFile input() {
        if (input == null) {
            input = files.open(entry.location());
            checkUnchanged();
        }
        return input;
    }

    private void read(InputFile from, long position, long address, int length) {
        try {
            from.read(position, address, length);
        } catch (TarnException e) {
            checkUnchanged();
            throw e;
        }
    }

    private Footer loadFooter() {
        try {
            ByteSource stored = storedFooter();
            long dataEnd = entry.size() - TRAILER - stored.remaining();
            int checksum = checksum(stored);
            FileMetaData metadata = Thrift.read(stored, new FileMetaData());
            if (metadata.isSetEncryption_algorithm()) {
                throw encrypted();
            }
            Footer.dropUnorderedBounds(metadata);
            Footer loaded = new Footer(metadata, FooterCache.SHARED.schemaOf(metadata), dataEnd, checksum);
            checkUnchanged();
            FooterCache.SHARED.put(entry, loaded);
            return loaded;
        } catch (CorruptDataException e) {
            checkUnchanged();
            throw e.in(entry.location());
        }
    }

    private ByteSource storedFooter() {
        long size = entry.size();
        check(size >= Integer.BYTES + TRAILER, "it is too short");
        long end = isSmall() ? content() + size : readTail(LIKELY_TAIL);
        int magic = Memory.getInt(end - Integer.BYTES);
        if (magic == ENCRYPTED_MAGIC) {
            throw encrypted();
        }
        check(magic == Footer.MAGIC, "it does not end in PAR1, so it is cut short or of another format");
        int length = Memory.getInt(end - TRAILER);
        check(
                length > 0 && length <= Math.min(size - Integer.BYTES - TRAILER, LONGEST_FOOTER),
                "its footer has an impossible length");
        if (!isSmall() && length + TRAILER > LIKELY_TAIL) {
            end = readTail(length + TRAILER);
        }
        return new ByteSource(end - TRAILER - length, length);
    }

    /** Returns the address after the last byte. */
    private long readTail(int length) {
        long address = buffer.reserve(length);
        read(entry.size() - length, address, length);
        return address + length;
    }

    private boolean hasFooter(Footer expected) {
        long end = buffer.address() + entry.size() - TRAILER;
        int length = Memory.getInt(end);
        return length > 0
                && length <= end - buffer.address()
                && checksum(new ByteSource(end - length, length)) == expected.checksum();
    }

    private static int checksum(ByteSource bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(Memory.asByteBuffer(bytes.position(), (int) bytes.remaining()));
        return (int) checksum.getValue();
    }

    private void checkUnchanged() {
        Entry current = files.find(entry.location());
        if (current == null || !current.version().equals(entry.version())) {
            throw changed();
        }
    }

    private TarnException changed() {
        return new TarnException(
                ErrorCode.CONCURRENT_WRITE, entry.location() + " changed while it was read; run the statement again");
    }

    private TarnException encrypted() {
        return TarnException.notSupported("encrypted Parquet files, such as " + entry.location());
    }
}
