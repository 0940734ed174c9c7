package dev.tarn.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where statements come from. Bytes are read as UTF-8, and invalid ones are an error. */
@FunctionalInterface
interface Script {
    Reader open();

    static Script ofText(String sql) {
        return () -> new StringReader(sql);
    }

    static Script ofFile(Path file) {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw new TarnException(ErrorCode.FILE_NOT_FOUND, "There is no script file " + file);
        }
        return () -> {
            try {
                return ofStream(new FileInputStream(file.toFile())).open();
            } catch (IOException failure) {
                throw new TarnException(ErrorCode.IO_ERROR, "Cannot read " + failure.getMessage(), failure);
            }
        };
    }

    static Script ofStream(InputStream stream) {
        return () -> new InputStreamReader(stream, UTF_8.newDecoder());
    }
}
