package dev.tarn.storage.remote;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.fs.FileSystems;
import dev.tarn.storage.fs.Mount;
import dev.tarn.storage.hadoop.HadoopStores;
import dev.tarn.storage.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One session's way to all locations. It keeps a client for each bucket or cluster that is used. Thread-safe. */
public final class Stores implements AutoCloseable {
    @FunctionalInterface
    public interface Connector {
        /** A new client for a bucket or a cluster. */
        Store connect(Location root, Map<String, String> settings);
    }

    private final FileSystem local;
    private final Connector connector;
    private final List<Clients.Pool> pools = new ArrayList<>();
    private @Nullable Clients current;
    private boolean closed;

    public Stores(List<Mount> mounts) {
        this(mounts, new ThroughHadoop());
    }

    public Stores(List<Mount> mounts, Connector connector) {
        this.local = FileSystems.create(mounts);
        this.connector = connector;
    }

    /** A view for one piece of work: see {@link FileSystem#forRun}. Clients are reused while the settings are the same. */
    public synchronized FileSystem files(Map<String, String> settings) {
        if (closed) {
            throw new TarnException(ErrorCode.INVALID_QUERY, "The session is closed");
        }
        if (current == null || !current.settings().equals(settings)) {
            pools.removeIf(Clients.Pool::isClosed);
            if (current != null) {
                current.closeWhenUnused();
            }
            current = new Clients(connector, settings);
            pools.add(current.pool());
        }
        return new RemoteFileSystem(local, current, MemoryBudget.unlimited(), new Cancellation());
    }

    @Override
    public synchronized void close() {
        closed = true;
        pools.forEach(Clients.Pool::close);
    }

    /** A method reference would load Hadoop's classes when it is made. */
    private static final class ThroughHadoop implements Connector {
        @Override
        public Store connect(Location root, Map<String, String> settings) {
            return HadoopStores.connect(root, settings);
        }
    }
}
