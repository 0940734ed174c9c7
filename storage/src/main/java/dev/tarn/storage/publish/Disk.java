package dev.tarn.storage.publish;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** Every change that a write makes to a file system. Each is a single step, which a test can fail. Thread-safe. */
interface Disk {
    /** Fails if something is there already, or the parent is not. */
    void createFolder(Path folder) throws IOException;

    /** Fails if something is there already. */
    WritableByteChannel createFile(Path file) throws IOException;

    /** Fails if the file is not there. */
    WritableByteChannel appendTo(Path file) throws IOException;

    void copyPermissions(Path from, Path to) throws IOException;

    /** Makes a file's content, or a folder's list of names, survive a loss of power. */
    void sync(Path path) throws IOException;

    /** An atomic rename, which replaces a file. */
    void move(Path from, Path to) throws IOException;

    /** Deletes a file, a link or an empty folder, if there is one. */
    void delete(Path path) throws IOException;
}
