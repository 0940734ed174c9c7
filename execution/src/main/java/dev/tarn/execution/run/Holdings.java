package dev.tarn.execution.run;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Setting;
import dev.tarn.execution.operator.HeldRows;
import dev.tarn.execution.operator.UnseenRows;
import dev.tarn.execution.pipeline.Operator;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.plan.Holder;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.spill.RowRun;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The rows that one run of a plan holds for its {@link PlanNode.Held} nodes. */
final class Holdings {
    private final QueryContext context;
    private final BiConsumer<PlanNode, Sink> collector;
    private final Map<Holder, Supplier<RowRun>> held = new HashMap<>();

    /** @param collector runs a plan into a sink */
    Holdings(QueryContext context, BiConsumer<PlanNode, Sink> collector) {
        this.context = context;
        this.collector = collector;
    }

    Source<?> source(Holder holder) {
        return Objects.requireNonNull(held.get(holder)).get().source();
    }

    /** Runs the body. The definition is computed when the body first asks for it. */
    void with(PlanNode.With node, Runnable body) {
        try (HeldRows rows = new HeldRows(node.definition().types(), context)) {
            held.put(node.holder(), () -> {
                collector.accept(node.definition(), rows);
                held.put(node.holder(), rows::rows);
                return rows.rows();
            });
            body.run();
        }
    }

    /** Hands over the rows of each round before the next is computed, so that a LIMIT ends an endless recursion. */
    void recurse(PlanNode.Recursion node, Consumer<Source<?>> output, Arena arena) {
        Operator entrance = node.distinct() ? new UnseenRows(node.types(), context, arena) : (next, scratch) -> next;
        Deque<HeldRows> open = new ArrayDeque<>();
        try {
            for (int depth = 0; ; depth++) {
                HeldRows round = new HeldRows(node.types(), entrance, context);
                open.add(round);
                collector.accept(depth == 0 ? node.anchor() : node.step(), round);
                if (depth > 0) {
                    open.remove().close();
                }
                if (round.rows().rowCount() == 0) {
                    return;
                }
                checkDepth(depth);
                output.accept(round.rows().source());
                held.put(node.holder(), round::rows);
            }
        } finally {
            open.forEach(HeldRows::close);
        }
    }

    private void checkDepth(int depth) {
        int most = context.settings().get(Setting.MAX_RECURSION_DEPTH);
        if (depth > most) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "WITH RECURSIVE still finds rows after " + most + " steps. Give it a condition that ends it, write"
                            + " UNION for UNION ALL if the data has cycles, or raise max_recursion_depth");
        }
    }
}
