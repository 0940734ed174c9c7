package dev.tarn.engine.table;

import dev.tarn.core.domain.Constraint;
import dev.tarn.core.type.Column;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.PartitionFilter;
import dev.tarn.projection.walk.Branch;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prunes a walk whose keys are read as text, by a filter on the types that they are thought to have. It reports every
 * text that it meets, and keeps a folder whose text is not of its type, since that shows the type to be wrong.
 */
record TextKeyFilter(List<Column> keys, PartitionFilter typed, KeyTypes keyTypes, ZoneId zone)
        implements PartitionFilter {
    @Override
    public Constraint constraint() {
        return Constraint.UNKNOWN;
    }

    @Override
    public BitSet mayMatch(List<@Nullable Object[]> candidates, BitSet known) {
        Branch top = Branch.root(keys.size(), typed.constraint());
        BitSet matching = new BitSet();
        List<Admitted> admitted = new ArrayList<>();
        for (int i = 0; i < candidates.size(); i++) {
            Branch branch = top;
            for (int key = known.nextSetBit(0); key >= 0; key = known.nextSetBit(key + 1)) {
                Object text = candidates.get(i)[key];
                Object value = text == null ? null : read(keys.get(key), text.toString());
                if (text != null && value == null) {
                    matching.set(i);
                } else if (branch != null) {
                    branch = branch.with(key, value);
                }
            }
            if (branch != null) {
                admitted.add(new Admitted(i, branch));
            }
        }
        top.prune(admitted, Admitted::branch, typed).forEach(candidate -> matching.set(candidate.index));
        return matching;
    }

    private record Admitted(int index, Branch branch) {}

    private @Nullable Object read(Column key, String text) {
        keyTypes.see(key.name(), text);
        return HiveNames.parse(key.type(), text, zone);
    }
}
