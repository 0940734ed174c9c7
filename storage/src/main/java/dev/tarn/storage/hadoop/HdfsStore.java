package dev.tarn.storage.hadoop;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import dev.tarn.storage.store.PassingFailure;
import dev.tarn.storage.store.Requests;
import dev.tarn.storage.store.Store;
import dev.tarn.storage.store.StoredEntry;
import dev.tarn.storage.store.Upload;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** An HDFS cluster. An upload is a synced file in its scratch place, and is published by a rename. */
final class HdfsStore implements Store {
    /** Hadoop's own would try a dead name node for a quarter of an hour, and often sleep 400 ms to close a file. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "ipc.client.connect.max.retries", "3",
            "ipc.client.connect.max.retries.on.timeouts", "2",
            "ipc.client.rpc-timeout.ms", "60000",
            "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "10",
            "dfs.client.block.write.locateFollowingBlock.retries", "11");

    private static final int COPY_BYTES = 1 << 16;
    private static final int PAGE = 1000;

    @FunctionalInterface
    private interface Call<T> {
        @Nullable
        T on(Path path) throws IOException;
    }

    private final Object identity = new Object();
    private final HadoopSettings settings;
    private final Duration lockTimeout;
    private final DistributedFileSystem cluster = new DistributedFileSystem();

    HdfsStore(Location root, HadoopSettings settings) throws IOException {
        this.settings = settings;
        this.lockTimeout = settings.lockTimeout();
        DEFAULTS.forEach(settings::setDefault);
        URI uri = root.text().endsWith("/")
                ? FileSystem.getDefaultUri(settings.configuration())
                : URI.create(root.text());
        if (!"hdfs".equals(uri.getScheme())) {
            throw new IOException("it names no name node; write hdfs://host:port/folder, or set fs.defaultFS");
        }
        // Hadoop keeps the way to log in for the whole process.
        if (settings.configuration().get("hadoop.security.authentication", "").equalsIgnoreCase("kerberos")
                && !UserGroupInformation.isSecurityEnabled()) {
            UserGroupInformation.setConfiguration(settings.configuration());
        }
        cluster.initialize(uri, settings.configuration());
    }

    @Override
    public @Nullable List<StoredEntry> list(Location folder, IntPredicate wantsMore) {
        return ifThere("list", folder, path -> {
            List<FileStatus> children = new ArrayList<>();
            for (RemoteIterator<FileStatus> rest = cluster.listStatusIterator(path); rest.hasNext(); ) {
                if (!children.isEmpty() && children.size() % PAGE == 0 && !wantsMore.test(children.size() / PAGE)) {
                    break;
                }
                children.add(rest.next());
            }
            if (children.size() == 1 && children.get(0).getPath().depth() == path.depth()) {
                return null;
            }
            return children.stream()
                    .map(child -> entry(folder.child(child.getPath().getName()), child))
                    .sorted(Comparator.comparing(StoredEntry::name))
                    .toList();
        });
    }

    @Override
    public @Nullable StoredEntry find(Location location) {
        return ifThere("read", location, path -> entry(location, cluster.getFileStatus(path)));
    }

    /** HDFS reads by name, so the version is compared afterwards. A file that was only appended to is still good. */
    @Override
    public byte[] read(StoredEntry file, long position, int length) {
        byte[] bytes = new byte[length];
        TarnException failure = null;
        try {
            call("read", file.location(), path -> {
                try (FSDataInputStream in = cluster.open(path)) {
                    in.readFully(position, bytes);
                    return true;
                }
            });
        } catch (TarnException e) {
            failure = e;
        }
        StoredEntry now = find(file.location());
        if (now == null
                || !(now.version().equals(file.version())
                        || (inode(now).equals(inode(file)) && now.size() > file.size()))) {
            throw HadoopSettings.changed(file.location());
        }
        if (failure != null) {
            throw failure;
        }
        return bytes;
    }

    /** A file that is replaced loses its blocks, so a failure is tried once more. */
    @Override
    public byte @Nullable [] get(Location file) {
        return ifThere("read", file, path -> {
            try {
                return readAll(path);
            } catch (IOException perhapsReplaced) {
                return readAll(path);
            }
        });
    }

    @Override
    public void put(Location file, byte[] content) {
        call("write", file, path -> write(new ByteArrayInputStream(content), path, new Cancellation()));
    }

    @Override
    public boolean replace(Location file, Location source) {
        return ifThere("write", file, path -> {
                    cluster.rename(pathOf(source), path, Options.Rename.OVERWRITE);
                    return true;
                })
                != null;
    }

    @Override
    public void delete(Location file) {
        ifThere("delete", file, path -> cluster.delete(path, false));
    }

    @Override
    public void deleteIf(Location file, Predicate<StoredEntry> condition) {
        StoredEntry now = find(file);
        if (now != null && condition.test(now)) {
            delete(file);
        }
    }

    @Override
    public Upload upload(FileChannel content, Location destination, Location scratch, Cancellation cancellation) {
        Upload upload = new Upload(destination, scratch, "");
        try {
            call(
                    "write",
                    destination,
                    unused -> write(new ChannelRange(content, 0, content.size()), pathOf(scratch), cancellation));
            return upload;
        } catch (TarnException failure) {
            Requests.tidy(cancellation, () -> discard(upload));
            throw failure;
        }
    }

    @Override
    public void checkPublishable(Upload upload) {
        if (find(upload.scratch()) == null) {
            throw lost(upload);
        }
        checkChangeable(Objects.requireNonNull(upload.destination().parent()));
    }

    @Override
    public void checkChangeable(Location folder) {
        StoredEntry entry = find(folder);
        if (entry == null) {
            checkChangeable(Objects.requireNonNull(folder.parent()));
        } else if (!entry.isFolder()) {
            throw settings.failure(ErrorCode.IO_ERROR, "write", folder, "a file is in the way of the folder");
        } else {
            call("write", folder, path -> {
                cluster.access(path, FsAction.WRITE_EXECUTE);
                return true;
            });
        }
    }

    @Override
    public void publish(Upload upload) {
        call("write", upload.destination(), path -> cluster.mkdirs(path.getParent()));
        if (!replace(upload.destination(), upload.scratch()) && find(upload.destination()) == null) {
            throw lost(upload);
        }
    }

    @Override
    public void discard(Upload upload) {
        delete(upload.scratch());
    }

    @Override
    public List<Upload> uploadsBefore(Instant time, Location folder) {
        return List.of();
    }

    @Override
    public boolean keepsEmptyFolders() {
        return true;
    }

    @Override
    public boolean deleteIfEmpty(Location folder) {
        Boolean gone = call("delete", folder, path -> {
            try {
                return !cluster.exists(path)
                        || (cluster.getFileStatus(path).isDirectory() && cluster.delete(path, false));
            } catch (FileNotFoundException absent) {
                return true;
            } catch (IOException e) {
                if (unwrapped(e) instanceof PathIsNotEmptyDirectoryException || e instanceof AccessControlException) {
                    return false;
                }
                throw e;
            }
        });
        return Objects.requireNonNull(gone);
    }

    @Override
    public Duration lockTimeout() {
        return lockTimeout;
    }

    @Override
    public void close() {
        try {
            cluster.close();
        } catch (IOException e) {
            // Every file that counts has been closed.
        }
    }

    private byte[] readAll(Path path) throws IOException {
        try (InputStream in = cluster.open(path)) {
            return in.readAllBytes();
        }
    }

    private boolean write(InputStream content, Path path, Cancellation cancellation) throws IOException {
        try (FSDataOutputStream out =
                cluster.createFile(path).recursive().overwrite(true).syncBlock().build()) {
            byte[] buffer = new byte[COPY_BYTES];
            for (int count = content.read(buffer); count > 0; count = content.read(buffer)) {
                cancellation.check();
                out.write(buffer, 0, count);
            }
        }
        return true;
    }

    private <T> @Nullable T ifThere(String action, Location location, Call<T> call) {
        return call(action, location, path -> {
            try {
                return call.on(path);
            } catch (FileNotFoundException | ParentNotDirectoryException absent) {
                return null;
            } catch (AccessControlException e) {
                // That is how the name node reports a file on the way.
                if (String.valueOf(e.getMessage()).contains("is not a directory")) {
                    return null;
                }
                throw e;
            }
        });
    }

    private <T> @Nullable T call(String action, Location location, Call<T> call) {
        try {
            return call.on(pathOf(location));
        } catch (IOException | IllegalArgumentException e) {
            String reason = HadoopSettings.reasonOf(e);
            throw e instanceof AccessControlException
                    ? settings.failure(
                            ErrorCode.ACCESS_DENIED,
                            action,
                            location,
                            reason + "; check HADOOP_USER_NAME or the Kerberos ticket")
                    : new PassingFailure(settings.failure(
                            ErrorCode.IO_ERROR, action, location, reason + "; check the location and the cluster"));
        }
    }

    private static IOException unwrapped(IOException failure) {
        return failure instanceof RemoteException remote ? remote.unwrapRemoteException() : failure;
    }

    private static Path pathOf(Location location) {
        String text = location.text();
        int slash = text.indexOf('/', "hdfs://".length());
        return new Path(null, null, slash < 0 ? "/" : text.substring(slash));
    }

    private StoredEntry entry(Location location, FileStatus status) {
        long inode = status instanceof HdfsFileStatus known ? known.getFileId() : 0;
        String tag = inode + " " + status.getModificationTime();
        return new StoredEntry(
                location,
                status.isDirectory(),
                status.getLen(),
                Instant.ofEpochMilli(status.getModificationTime()),
                new StoredEntry.Version(identity, tag, status.getLen()));
    }

    private static String inode(StoredEntry file) {
        return file.version().tag().split(" ", 2)[0];
    }

    private TarnException lost(Upload upload) {
        return settings.failure(
                ErrorCode.IO_ERROR, "write", upload.destination(), "another program has deleted its staged file");
    }
}
