package dev.tarn.execution.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import dev.tarn.execution.context.Settings;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.SortKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SortTest {
    @Test
    void aSortOfManyRunsKeepsTiesInTheirOrder() {
        RandomRows data = new RandomRows(1);
        List<Type> types = List.of(Type.VARCHAR, Type.DOUBLE);
        List<List<Object>> rows = data.rows(types, 3000, 20);
        Settings settings = Settings.DEFAULTS
                .with("threads", "1")
                .with("debug_batch_rows", "16")
                .with("debug_spill", "true");
        PlanNode sort = new PlanNode.Sort(RandomRows.values(types, rows), List.of(new SortKey(0, false, true)));

        assertThat(RandomRows.run(sort, settings))
                .isEqualTo(rows.stream()
                        .sorted(Comparator.comparing(row -> row.get(0), Comparator.nullsFirst(Values::compare)))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("dev.tarn.execution.run.RandomRows#seeds")
    void sortTopNAndLimitAgreeWithAComparator(int seed) {
        RandomRows data = new RandomRows(seed);
        List<Type> types = data.types(1 + seed % 3);
        List<List<Object>> rows = data.rows(types, seed == 0 ? 150_000 : data.random.nextInt(4000), 2 << (seed % 20));
        List<SortKey> keys = new ArrayList<>();
        List<Comparator<List<Object>>> orders = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            SortKey key = new SortKey(i, data.random.nextBoolean(), data.random.nextBoolean());
            Comparator<Object> ascending = Values::compare;
            Comparator<Object> directed = key.descending() ? ascending.reversed() : ascending;
            orders.add(Comparator.comparing(
                    row -> row.get(key.column()),
                    key.nullsFirst() ? Comparator.nullsFirst(directed) : Comparator.nullsLast(directed)));
            keys.add(key);
        }
        List<List<Object>> sorted = rows.stream()
                .sorted(orders.stream().reduce(Comparator::thenComparing).orElseThrow())
                .toList();
        int count = data.random.nextInt(seed % 2 == 0 ? 20 : 5000);
        int offset = data.random.nextInt(300);
        PlanNode input = RandomRows.values(types, rows);

        assertThat(data.run(new PlanNode.Sort(input, keys))).isEqualTo(sorted);
        assertThat(data.run(new PlanNode.TopN(input, keys, count)))
                .isEqualTo(sorted.stream().limit(count).toList());
        assertThat(data.run(new PlanNode.Limit(input, offset, count)))
                .isEqualTo(rows.stream().skip(offset).limit(count).toList());
    }
}
