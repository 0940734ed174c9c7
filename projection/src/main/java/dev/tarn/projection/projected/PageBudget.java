package dev.tarn.projection.projected;

import java.util.Collection;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses between listing a folder in a store and probing its candidates. How many pages a listing has is known only at its
 * end, so it goes on until it has cost as much as the probes would. The first page settles it for most folders.
 */
final class PageBudget implements IntPredicate {
    /** So few are probed without a look at their parent. */
    static final int FEW_PROBES = 4;

    static final int MOST_PROBES = 10_000;

    /** Pages come one after another and probes side by side, and a probe that hits is a listing that was needed anyway. */
    private static final int PROBES_PER_PAGE = 32;

    private final Supplier<@Nullable Collection<String>> spelling;
    private @Nullable Collection<String> candidates;

    /** @param spelling gives null if the candidates cannot be probed. It is asked only if there is a second page */
    PageBudget(Supplier<@Nullable Collection<String>> spelling) {
        this.spelling = spelling;
    }

    @Override
    public boolean test(int pages) {
        if (pages == 1) {
            candidates = spelling.get();
        }
        return candidates == null || (pages + 1) * PROBES_PER_PAGE <= candidates.size();
    }

    /** What to probe, once the listing has been given up. */
    Collection<String> candidates() {
        return Objects.requireNonNull(candidates);
    }
}
