package dev.tarn.storage.format;

import dev.tarn.core.memory.Arena;

/** The state that the readers of one scan share. Thread-safe. */
public interface FormatScan extends AutoCloseable {
    /** A reader for one worker, which reuses its buffers from split to split. */
    SplitReader newReader(Arena arena);

    /** Called once after the last reader has stopped, however the scan ended: closes files and adds up warnings. */
    @Override
    void close();
}
