package dev.tarn.storage.publish;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The real disk, but for syncs, with a log of its steps and a hook before each. */
final class WatchedDisk implements Disk {
    interface Hook {
        void before(int number, String step) throws IOException;
    }

    private final Disk disk = LocalDisk.INSTANCE;
    private final List<String> steps = new ArrayList<>();
    private final Hook hook;

    WatchedDisk() {
        this((number, step) -> {});
    }

    WatchedDisk(Hook hook) {
        this.hook = hook;
    }

    /** Nothing more happens from the first step that matches. */
    static WatchedDisk crashingAt(String pattern) {
        boolean[] dead = {false};
        return new WatchedDisk((number, step) -> {
            dead[0] |= step.matches(pattern);
            if (dead[0]) {
                throw new IOException("crashed");
            }
        });
    }

    synchronized List<String> steps() {
        return List.copyOf(steps);
    }

    @Override
    public void createFolder(Path folder) throws IOException {
        step("folder " + folder);
        disk.createFolder(folder);
    }

    @Override
    public WritableByteChannel createFile(Path file) throws IOException {
        step("create " + file);
        return watch(file, disk.createFile(file));
    }

    @Override
    public WritableByteChannel appendTo(Path file) throws IOException {
        step("open " + file);
        return watch(file, disk.appendTo(file));
    }

    @Override
    public void copyPermissions(Path from, Path to) throws IOException {
        step("permit " + to);
        disk.copyPermissions(from, to);
    }

    @Override
    public void sync(Path path) throws IOException {
        step("sync " + path);
        if (!Files.exists(path)) {
            throw new NoSuchFileException(path.toString());
        }
    }

    @Override
    public void move(Path from, Path to) throws IOException {
        step("move " + from + " " + to);
        disk.move(from, to);
    }

    @Override
    public void delete(Path path) throws IOException {
        step("delete " + path);
        disk.delete(path);
    }

    private synchronized void step(String step) throws IOException {
        steps.add(step);
        hook.before(steps.size() - 1, step);
    }

    private WritableByteChannel watch(Path file, WritableByteChannel channel) {
        return new WritableByteChannel() {
            /** A write that fails has written a part. */
            @Override
            public int write(ByteBuffer bytes) throws IOException {
                int half = channel.write(bytes.slice().limit(bytes.remaining() / 2));
                step("write " + file);
                return half + channel.write(bytes.position(bytes.position() + half));
            }

            @Override
            public boolean isOpen() {
                return channel.isOpen();
            }

            @Override
            public void close() throws IOException {
                channel.close();
                step("close " + file);
            }
        };
    }
}
