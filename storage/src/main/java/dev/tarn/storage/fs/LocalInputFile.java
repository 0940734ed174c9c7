package dev.tarn.storage.fs;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Memory;
import dev.tarn.projection.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Positional reads, straight into the caller's memory. */
record LocalInputFile(Location location, FileChannel channel) implements InputFile {
    @Override
    public void read(long position, long address, int length) {
        ByteBuffer target = Memory.asByteBuffer(address, length);
        try {
            while (target.hasRemaining()) {
                if (channel.read(target, position + target.position()) < 0) {
                    throw new TarnException(
                            ErrorCode.IO_ERROR,
                            "Cannot read " + location + ": it has become shorter; run the statement again");
                }
            }
        } catch (IOException e) {
            throw IoErrors.of("read", location, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw IoErrors.of("close", location, e);
        }
    }
}
