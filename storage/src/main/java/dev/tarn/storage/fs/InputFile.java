package dev.tarn.storage.fs;

/** An open file. Thread-safe; a failure is a TarnException that names the file. */
public interface InputFile extends AutoCloseable {
    /** Reads exactly that many bytes into off-heap memory. A file that has become shorter is an error. */
    void read(long position, long address, int length);

    /**
     * Says that a range is likely to be read, forwards. Where requests are slow, the ranges announced before a read are
     * joined and fetched side by side, and those announced earlier are given up.
     */
    default void announce(long position, long length) {}

    @Override
    void close();
}
