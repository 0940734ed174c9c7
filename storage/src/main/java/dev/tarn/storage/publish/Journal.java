package dev.tarn.storage.publish;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tarn.projection.HiveNames;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a commit does. It is a stored format: paths are relative to the home, so that a table can be moved or copied with
 * a journal in it, and percent-encoded byte by byte, so that they mean the same in every locale.
 *
 * <pre>
 * tarn-journal 1
 * move 0 city=Z%C3%BCrich/part-2.parquet
 * delete city=Z%C3%BCrich/part-1.parquet
 * end
 * </pre>
 *
 * @param moves where each staged entry goes, by its number
 */
record Journal(Path home, Map<Integer, Path> moves, List<Path> deletions) {
    private static final String HEADER = "tarn-journal 1";
    private static final String END = "end";
    private static final Pattern STEP = Pattern.compile("(?:move (\\d{1,9})|delete) (\\S+)");

    static Journal read(Path file, Path home) throws IOException {
        List<String> lines =
                new String(Files.readAllBytes(file), US_ASCII).lines().toList();
        if (lines.isEmpty() || !lines.get(0).equals(HEADER)) {
            throw new IOException("its journal is damaged, or comes from a later version of Tarn");
        }
        if (!lines.get(lines.size() - 1).equals(END)) {
            throw new IOException("its journal is cut short");
        }
        Journal journal = new Journal(home, new LinkedHashMap<>(), new ArrayList<>());
        String base = uriOf(home);
        for (int i = 1; i < lines.size() - 1; i++) {
            try {
                journal.addStep(lines.get(i), base);
            } catch (IllegalArgumentException e) {
                throw new IOException("line " + (i + 1) + " of its journal is not a step inside the folder", e);
            }
        }
        return journal;
    }

    void write(Disk disk, Path file) throws IOException {
        int base = uriOf(home).length();
        StringBuilder text = new StringBuilder(HEADER + "\n");
        moves.forEach((number, path) -> text.append("move " + number + " " + relative(path, base) + "\n"));
        deletions.forEach(path -> text.append("delete " + relative(path, base) + "\n"));
        ByteBuffer bytes = US_ASCII.encode(text + END + "\n");
        try (WritableByteChannel out = disk.createFile(file)) {
            while (bytes.hasRemaining()) {
                out.write(bytes);
            }
        }
    }

    /** The folders whose entries change. */
    Set<Path> folders() {
        Set<Path> folders = new LinkedHashSet<>();
        moves.values().forEach(path -> folders.add(Trees.parent(path)));
        deletions.forEach(path -> folders.add(Trees.parent(path)));
        return folders;
    }

    private void addStep(String line, String base) {
        Matcher step = STEP.matcher(line);
        if (!step.matches()) {
            throw new IllegalArgumentException(line);
        }
        Path path = Path.of(URI.create(base + step.group(2)));
        if (!path.equals(path.normalize())
                || path.equals(home)
                || Trees.name(home.relativize(path).getName(0)).startsWith(HiveNames.PRIVATE_PREFIX)) {
            throw new IllegalArgumentException(line);
        }
        if (step.group(1) == null) {
            deletions.add(path);
        } else {
            moves.put(Integer.valueOf(step.group(1)), path);
        }
    }

    private static String relative(Path path, int base) {
        String uri = uriOf(path);
        return uri.substring(base, uri.length() - 1);
    }

    /** Always ends in a slash. */
    private static String uriOf(Path path) {
        String uri = path.toUri().toString();
        return uri.endsWith("/") ? uri : uri + "/";
    }
}
