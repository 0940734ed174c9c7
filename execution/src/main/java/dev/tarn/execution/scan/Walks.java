package dev.tarn.execution.scan;

import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.Workers;
import dev.tarn.projection.Location;
import dev.tarn.projection.WalkStep;
import dev.tarn.projection.walk.SerialWalk;
import dev.tarn.storage.store.Requests;
import java.util.Collection;

/** Walks for statements that want files and no rows. */
public final class Walks {
    private Walks() {}

    /** If a root lies in a store, the listings are made side by side. */
    public static SerialWalk of(WalkStep start, Collection<Location> roots, QueryContext context) {
        if (roots.stream().noneMatch(context.files()::isRemote)) {
            return new SerialWalk(start);
        }
        return new SerialWalk(
                start,
                Requests.AT_ONCE,
                steps -> Workers.forEach(
                        context, steps.size(), steps.size(), i -> steps.get(i).run()));
    }
}
