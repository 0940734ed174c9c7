package dev.tarn.storage.catalog;

import dev.tarn.core.Cancellation;
import dev.tarn.projection.Location;
import dev.tarn.projection.Partition;
import dev.tarn.projection.PartitionFilter;
import dev.tarn.projection.registered.PartitionRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A registered table's partitions as a scan asks for them. It takes the ids at once, and their rows as the scan gets there. */
record StoredRegistry(CatalogStore store, StoredTable table) implements PartitionRegistry {
    private static final int PAGE = 256;

    @Override
    public List<Supplier<List<Partition>>> select(PartitionFilter filter) {
        return read(partitions -> {
            long[] ids = partitions.candidates(filter);
            List<Partition> first = partitions.load(page(ids, 0));
            List<Supplier<List<Partition>>> pages = new ArrayList<>(List.of(() -> first));
            for (int start = PAGE; start < ids.length; start += PAGE) {
                long[] page = page(ids, start);
                pages.add(() -> read(later -> later.load(page)));
            }
            return pages;
        });
    }

    @Override
    public @Nullable Location locationOf(List<@Nullable Object> values) {
        return read(partitions -> Optional.ofNullable(partitions.find(values)))
                .map(Partition::folder)
                .orElse(null);
    }

    private <T> T read(Function<RegisteredPartitions, T> work) {
        return store.read(Cancellation.watched(), transaction -> work.apply(transaction.partitions(table)));
    }

    private static long[] page(long[] ids, int start) {
        return Arrays.copyOfRange(ids, start, Math.min(start + PAGE, ids.length));
    }
}
