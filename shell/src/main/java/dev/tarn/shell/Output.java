package dev.tarn.shell;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.TextBuffer;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where results go: standard output, or the file of an {@code .output}. */
final class Output implements AutoCloseable {
    private final Streams streams;
    private @Nullable OutputStream file;
    private String fileName = "";

    Output(Streams streams) {
        this.streams = streams;
    }

    boolean isTerminal() {
        return file == null && streams.terminals().output();
    }

    /** Whether what is written may show on the terminal, directly or through a pipe's other end. */
    boolean mayShow() {
        return file == null && !Files.isRegularFile(Path.of("/dev/stdout"));
    }

    /** Replaces the file. If it cannot be written, results go where they went before. */
    void redirect(Path path) {
        try {
            OutputStream opened = new FileOutputStream(path.toFile());
            close();
            file = opened;
            fileName = path.toString();
        } catch (IOException failure) {
            throw new TarnException(ErrorCode.IO_ERROR, "Cannot write " + failure.getMessage(), failure);
        }
    }

    void write(String text) throws IOException {
        write(new TextBuffer().append(text));
    }

    /** Empties the buffer. Only a failure of standard output is an IOException, since only that ends the shell. */
    void write(TextBuffer text) throws IOException {
        if (file == null) {
            streams.out().write(text.array(), 0, text.length());
        } else {
            try {
                file.write(text.array(), 0, text.length());
            } catch (IOException failure) {
                throw cannotWrite(failure);
            }
        }
        text.truncate(0);
    }

    /** Goes back to standard output. */
    @Override
    public void close() {
        OutputStream open = file;
        file = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException failure) {
            throw cannotWrite(failure);
        }
    }

    private TarnException cannotWrite(IOException failure) {
        return new TarnException(ErrorCode.IO_ERROR, "Cannot write " + fileName + ": " + failure.getMessage(), failure);
    }
}
