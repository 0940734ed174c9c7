package dev.tarn.storage.table;

import dev.tarn.core.memory.Arena;
import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.format.FormatScan;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.format.SplitReader;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Reads each file as its extension says. A format is set up only when a file needs it. */
record ExtensionFormat(Function<StoredAs, FileFormat> formats) implements FileFormat {
    @Override
    public String describe() {
        return "by extension";
    }

    @Override
    public FormatScan newScan(ScanRequest request) {
        Map<StoredAs, FormatScan> scans = new ConcurrentHashMap<>();
        return new FormatScan() {
            @Override
            public SplitReader newReader(Arena arena) {
                Map<StoredAs, SplitReader> readers = new HashMap<>();
                Function<StoredAs, SplitReader> newReader = kind -> scan(kind).newReader(arena);
                return (split, output) -> readers.computeIfAbsent(
                                StoredAs.ofFile(split.file().location().text()), newReader)
                        .read(split, output);
            }

            @Override
            public void close() {
                scans.values().forEach(FormatScan::close);
            }

            private FormatScan scan(StoredAs kind) {
                return scans.computeIfAbsent(kind, unused -> formats.apply(kind).newScan(request));
            }
        };
    }
}
