package dev.tarn.engine.table;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import dev.tarn.projection.Partition;
import dev.tarn.projection.PartitionSource;
import dev.tarn.projection.Walk;
import dev.tarn.projection.WalkStep;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code filename} option: one more partition column, which holds each file's path. Filters on it skip files. */
record FileNames(PartitionSource source, String column) implements PartitionSource {
    @Override
    public List<Column> columns() {
        List<Column> columns = new ArrayList<>(source.columns());
        columns.add(new Column(column, Type.VARCHAR));
        return columns;
    }

    @Override
    public List<Location> roots() {
        return source.roots();
    }

    @Override
    public String describe() {
        return source.describe();
    }

    @Override
    public WalkStep start(Walk walk) {
        return naming(source.start(walk));
    }

    private static WalkStep naming(WalkStep step) {
        return findings -> step.run(new WalkStep.Findings() {
            @Override
            public void step(WalkStep next) {
                findings.step(naming(next));
            }

            @Override
            public void file(Partition partition, Entry file) {
                List<@Nullable Object> values = new ArrayList<>(partition.values());
                values.add(Bytes.of(file.location().text()));
                findings.file(new Partition(partition.folder(), values), file);
            }
        });
    }
}
