package dev.tarn.execution.operator;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.nested.Elements;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Dictionary;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Gatherer;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.Operator;
import dev.tarn.execution.plan.PlanNode;
import java.util.Arrays;

/** UNNEST. Each input column goes on as a dictionary of its rows, so it is not copied, and work on it is done once a row. */
public final class UnnestOperator implements BatchConsumer {
    private final int[] unnested;
    private final Elements elements;
    private final Gatherer[] gatherers;
    private final FlatVector ordinals;
    private final BatchConsumer next;
    private final Cancellation cancellation;

    private UnnestOperator(PlanNode.Unnest node, BatchConsumer next, Cancellation cancellation, Arena arena) {
        this.unnested = node.columns().stream().mapToInt(Integer::intValue).toArray();
        this.elements = new Elements(node.containers(), node.outer(), arena);
        this.gatherers = node.input().types().stream()
                .map(type -> new Gatherer(type, arena))
                .toArray(Gatherer[]::new);
        this.ordinals = new FlatVector(Type.BIGINT, arena);
        this.next = next;
        this.cancellation = cancellation;
    }

    public static Operator of(PlanNode.Unnest node, QueryContext context) {
        return (next, scratch) -> new UnnestOperator(node, next, context.cancellation(), scratch);
    }

    @Override
    public void accept(Batch batch) {
        Vector[] inputs = new Vector[gatherers.length];
        Arrays.setAll(
                inputs,
                i -> batch.column(i) instanceof FlatVector flat
                        ? new DictionaryVector(new Dictionary(flat, batch.rowCount()), Selection.identity())
                        : batch.column(i));
        elements.open(Arrays.stream(unnested).mapToObj(batch::column).toArray(Vector[]::new), batch.rowCount());
        for (int count = elements.next(); count > 0; count = elements.next()) {
            cancellation.check();
            Vector[] repeated = new Vector[inputs.length];
            for (int i = 0; i < repeated.length; i++) {
                repeated[i] = gatherers[i].gather(inputs[i], elements.parents(), count);
            }
            next.accept(new Batch(count, repeated).append(elements.columns()).append(ordinals(count)));
        }
    }

    private Vector ordinals(int count) {
        int[] positions = elements.ordinals();
        ordinals.reset(count);
        for (int i = 0; i < count; i++) {
            ordinals.setLong(i, positions[i]);
            if (positions[i] == 0) {
                ordinals.setNull(i);
            }
        }
        return ordinals;
    }
}
