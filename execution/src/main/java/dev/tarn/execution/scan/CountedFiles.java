package dev.tarn.execution.scan;

import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.InputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A file system that counts what is asked of it. */
record CountedFiles(FileSystem files, ScanCounters counters) implements FileSystem {
    @Override
    public @Nullable List<Entry> list(Location folder) {
        return counted(files.list(folder));
    }

    @Override
    public @Nullable List<Entry> tryList(Location folder, IntPredicate wantsMore) {
        return counted(files.tryList(folder, wantsMore));
    }

    private @Nullable List<Entry> counted(@Nullable List<Entry> entries) {
        if (entries != null) {
            counters.directoriesListed.increment();
        }
        return entries;
    }

    @Override
    public @Nullable Entry find(Location location) {
        return files.find(location);
    }

    @Override
    public Path localPath(Location location) {
        return files.localPath(location);
    }

    @Override
    public boolean isRemote(Location location) {
        return files.isRemote(location);
    }

    @Override
    public InputFile open(Location location) {
        InputFile file = files.open(location);
        counters.filesOpened.add(location);
        return new InputFile() {
            @Override
            public void read(long position, long address, int length) {
                file.read(position, address, length);
                counters.bytesRead.add(length);
            }

            @Override
            public void announce(long position, long length) {
                file.announce(position, length);
            }

            @Override
            public void close() {
                file.close();
            }
        };
    }
}
