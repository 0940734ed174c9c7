package dev.tarn.storage.publish;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.Cancellation;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.storage.store.Requests;
import dev.tarn.storage.store.Store;
import dev.tarn.storage.store.Upload;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a commit to a store does. Like a {@link Journal} it is a stored format, with paths relative to the home. Each word
 * is URL-encoded. A step can be repeated at any later time, since an upload is published only once and a
 * {@link StoreDeletion} knows its file.
 *
 * <pre>
 * tarn-store-journal 1 ID
 * publish PATH SCRATCH RECEIPT
 * delete PATH [TAG SECOND]
 * end
 * </pre>
 */
record StoreJournal(Location home, String id, List<Upload> uploads, List<StoreDeletion> deletions) {
    private static final String HEADER = "tarn-store-journal 1 ";
    private static final String END = "end";

    /** The text is input, and is trusted no more than any other. */
    static StoreJournal parse(String text, Location home) throws IOException {
        List<String> lines = text.lines().toList();
        if (!text.startsWith(HEADER) || !lines.get(lines.size() - 1).equals(END)) {
            throw new IOException("its journal is damaged, or comes from a later version of Tarn");
        }
        StoreJournal journal =
                new StoreJournal(home, lines.get(0).substring(HEADER.length()), new ArrayList<>(), new ArrayList<>());
        for (int i = 1; i < lines.size() - 1; i++) {
            try {
                journal.addStep(lines.get(i).split(" ", -1));
            } catch (IllegalArgumentException e) {
                throw new IOException("line " + (i + 1) + " of its journal is not a step inside the folder", e);
            }
        }
        return journal;
    }

    byte[] toBytes() {
        StringBuilder text = new StringBuilder(HEADER + id + "\n");
        for (Upload upload : uploads) {
            text.append(String.join(
                            " ",
                            "publish",
                            word(upload.destination()),
                            word(upload.scratch()),
                            URLEncoder.encode(upload.receipt(), UTF_8)))
                    .append('\n');
        }
        for (StoreDeletion deletion : deletions) {
            StoreDeletion.Stamp stamp = deletion.stamp();
            text.append("delete " + word(deletion.file()))
                    .append(stamp == null ? "" : " " + URLEncoder.encode(stamp.tag(), UTF_8) + " " + stamp.second())
                    .append('\n');
        }
        return text.append(END + "\n").toString().getBytes(US_ASCII);
    }

    /** The folders whose entries change. */
    Set<Location> folders() {
        Set<Location> folders = foldersThatLoseFiles();
        uploads.forEach(
                upload -> folders.add(requireNonNull(upload.destination().parent())));
        return folders;
    }

    Set<Location> foldersThatLoseFiles() {
        Set<Location> folders = new LinkedHashSet<>();
        deletions.forEach(deletion -> folders.add(requireNonNull(deletion.file().parent())));
        return folders;
    }

    /** No old file is deleted until every new one is in place. */
    void apply(Store store, Cancellation cancellation) {
        Requests.forEach(uploads, cancellation, store::publish);
        Requests.forEach(deletions, cancellation, deletion -> deletion.apply(store));
        if (store.keepsEmptyFolders()) {
            Requests.forEach(foldersThatLoseFiles(), cancellation, emptied -> {
                Location folder = emptied;
                while (!folder.equals(home) && store.deleteIfEmpty(folder)) {
                    folder = requireNonNull(folder.parent());
                }
            });
        }
    }

    private void addStep(String[] words) {
        if (words.length == 2 && words[0].equals("delete")) {
            deletions.add(new StoreDeletion(inside(words[1], false), null));
        } else if (words.length == 4 && words[0].equals("delete")) {
            var stamp = new StoreDeletion.Stamp(URLDecoder.decode(words[2], UTF_8), Long.parseLong(words[3]));
            deletions.add(new StoreDeletion(inside(words[1], false), stamp));
        } else if (words.length == 4 && words[0].equals("publish")) {
            uploads.add(
                    new Upload(inside(words[1], false), inside(words[2], true), URLDecoder.decode(words[3], UTF_8)));
        } else {
            throw new IllegalArgumentException();
        }
    }

    private Location inside(String word, boolean scratch) {
        String path = URLDecoder.decode(word, UTF_8);
        for (String name : path.split("/", -1)) {
            if (name.isEmpty() || name.equals(".") || name.equals("..")) {
                throw new IllegalArgumentException();
            }
        }
        if (scratch != path.startsWith(HiveNames.PRIVATE_PREFIX)) {
            throw new IllegalArgumentException();
        }
        return home.child(path);
    }

    private String word(Location location) {
        return URLEncoder.encode(requireNonNull(location.pathFrom(home)), UTF_8);
    }
}
