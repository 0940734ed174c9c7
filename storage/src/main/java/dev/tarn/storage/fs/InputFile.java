package dev.tarn.storage.fs;

/** An open file. Thread-safe; a failure is a TarnException that names the file. */
public interface InputFile extends AutoCloseable {
    /** Reads exactly that many bytes into off-heap memory. A file that has become shorter is an error. */
    void read(long position, long address, int length);

    @Override
    void close();
}
