package dev.tarn.shell;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.engine.SessionOptions;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/**
 * The command line. It is parsed by hand because picocli takes 70 ms to start, and its classes cannot be archived.
 *
 * @param scripts those of {@code -c} and {@code -f}, in order
 */
record Arguments(List<Script> scripts, Format format, SessionOptions session, boolean help, boolean version) {
    static final String USAGE = """
            Usage: tarn [OPTION]...
            Runs SQL over partitioned folders of Parquet and CSV. With neither -c nor -f, reads standard input.

              -c SQL              run these statements
              -f FILE             run the statements in this file
              --format FORMAT     print rows as table (the default), csv, json or markdown
              --catalog FILE      keep definitions in this file, and not in memory
              --mount PREFIX=DIR  serve the locations under a prefix, such as s3://bucket, from a local folder
              --now INSTANT       fix the clock, as in 2024-03-01T16:00:00Z
              --set NAME=VALUE    change a setting, as SET does
              --help              print this text
              --version           print the version
            """;

    static Arguments parse(List<String> words, Path directory) {
        Deque<String> remaining = new ArrayDeque<>(words);
        List<Script> scripts = new ArrayList<>();
        Format format = Format.TABLE;
        SessionOptions session = SessionOptions.defaults().withWorkingDirectory(directory);
        boolean help = false;
        boolean version = false;
        while (!remaining.isEmpty()) {
            String word = remaining.remove();
            String[] parts = word.startsWith("--") ? word.split("=", 2) : new String[] {word};
            String option = parts[0];
            Supplier<String> value = () -> parts.length > 1 ? parts[1] : take(option, remaining);
            switch (option) {
                case "-c" -> scripts.add(Script.ofText(value.get()));
                case "-f" -> scripts.add(Script.ofFile(directory.resolve(value.get())));
                case "--format" -> format = Format.named(value.get());
                case "--catalog" -> session = session.withCatalogFile(directory.resolve(value.get()));
                case "--mount" -> session = mount(session, value.get());
                case "--now" -> session = fixClock(session, value.get());
                case "--set" -> session = set(session, value.get());
                case "-h", "--help" -> help = true;
                case "--version" -> version = true;
                default ->
                    throw invalid(
                            word.startsWith("-")
                                    ? "There is no option " + option
                                    : "Give SQL with -c, and a script's file with -f");
            }
        }
        return new Arguments(scripts, format, session, help, version);
    }

    static TarnException invalid(String problem) {
        return new TarnException(ErrorCode.INVALID_OPTION, problem + "; see tarn --help");
    }

    private static String take(String option, Deque<String> remaining) {
        if (remaining.isEmpty()) {
            throw invalid(option + " needs a value");
        }
        return remaining.remove();
    }

    /** A prefix may hold a {@code key=value} folder if the local one starts with a slash or a dot. */
    private static SessionOptions mount(SessionOptions session, String mapping) {
        int separator = mapping.indexOf('=');
        for (String startOfPath : List.of("=/", "=./", "=../")) {
            if (mapping.contains(startOfPath)) {
                separator = mapping.indexOf(startOfPath);
            }
        }
        if (separator <= 0 || separator == mapping.length() - 1) {
            throw invalid("--mount takes PREFIX=DIR, as in s3://bucket/logs=./data");
        }
        return session.withMount(mapping.substring(0, separator), Path.of(mapping.substring(separator + 1)));
    }

    private static SessionOptions fixClock(SessionOptions session, String instant) {
        try {
            return session.withNow(OffsetDateTime.parse(instant).toInstant());
        } catch (DateTimeParseException malformed) {
            throw invalid("--now takes an instant such as 2024-03-01T16:00:00Z, not '" + instant + "'");
        }
    }

    private static SessionOptions set(SessionOptions session, String assignment) {
        String[] sides = assignment.split("=", 2);
        if (sides.length < 2) {
            throw invalid("--set takes NAME=VALUE, as in threads=4");
        }
        return session.withSetting(sides[0], sides[1]);
    }
}
