package dev.tarn.execution.spill;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Memory;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.storage.fs.IoErrors;
import dev.tarn.storage.fs.LocalPaths;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one file to which all workers of an operator spill. It is made on first use, for its owner's eyes only, and loses
 * its name as it is opened, so the system frees it however the process ends.
 */
public final class SpillFile implements AutoCloseable {
    private final QueryContext context;
    private volatile @Nullable FileChannel channel;
    private long size;

    public SpillFile(QueryContext context) {
        this.context = context;
    }

    /** Moves what the queues hold in memory here. */
    public synchronized void spill(List<RowQueue> queues) {
        List<ByteBuffer> blocks = new ArrayList<>();
        for (RowQueue queue : queues) {
            size = queue.spill(size, blocks);
        }
        ByteBuffer[] bytes = blocks.toArray(ByteBuffer[]::new);
        try {
            for (int next = 0; next < bytes.length; ) {
                if (bytes[next].hasRemaining()) {
                    context.cancellation().check();
                    open().write(bytes, next, bytes.length - next);
                } else {
                    next++;
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void read(long position, long address, int length) {
        ByteBuffer target = Memory.asByteBuffer(address, length);
        try {
            while (target.hasRemaining()) {
                if (requireNonNull(channel).read(target, position + target.position()) < 0) {
                    throw new EOFException();
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public synchronized void close() {
        FileChannel opened = channel;
        try {
            if (opened != null) {
                opened.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private FileChannel open() throws IOException {
        FileChannel opened = channel;
        if (opened == null) {
            Path path = LocalPaths.pathOf(context.spillFolder());
            if (!Files.isDirectory(path)) {
                Files.createDirectories(path);
            }
            opened = FileChannel.open(Files.createTempFile(path, "tarn-spill-", null), READ, WRITE, DELETE_ON_CLOSE);
            channel = opened;
        }
        return opened;
    }

    private TarnException failure(IOException cause) {
        if (Thread.currentThread().isInterrupted()) {
            // An interrupt closes the channel under all of its users.
            context.cancellation().cancel();
        }
        context.cancellation().check();
        return new TarnException(
                ErrorCode.IO_ERROR,
                IoErrors.of("spill rows to", context.spillFolder(), cause).getMessage()
                        + ". Set another temp_directory, or raise memory_limit",
                cause);
    }
}
