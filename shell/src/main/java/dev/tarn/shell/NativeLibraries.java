package dev.tarn.shell;

import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.sqlite.SQLiteJDBCLoader;
import org.xerial.snappy.Snappy;

/**
 * Run by {@code bin/tarn}, so that not every process unpacks the libraries of SQLite and Snappy. They unpack and load
 * themselves in the temporary folder, which proves that they work there, and are moved to the folder that is named.
 */
final class NativeLibraries {
    private NativeLibraries() {}

    public static void main(String[] arguments) throws Exception {
        SQLiteJDBCLoader.initialize();
        Snappy.getNativeLibraryVersion();
        Path unpacked = Path.of(System.getProperty("java.io.tmpdir", ""));
        Path kept = Files.createDirectories(Path.of(arguments[0]));
        for (String library : List.of("sqlitejdbc", "snappyjava")) {
            String name = System.mapLibraryName(library);
            try (DirectoryStream<Path> copies = Files.newDirectoryStream(unpacked, "*-" + name)) {
                for (Path copy : copies) {
                    Files.move(copy, kept.resolve(name));
                }
            }
        }
    }
}
