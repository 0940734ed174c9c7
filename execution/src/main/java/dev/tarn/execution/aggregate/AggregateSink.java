package dev.tarn.execution.aggregate;

import dev.tarn.core.memory.Arena;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.Outlet;
import dev.tarn.execution.pipeline.Pipeline;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.plan.AggregateCall;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates its rows within {@code memory_limit}.
 *
 * <p>The arguments of a DISTINCT call are first grouped together with the keys, by an aggregation of their own, so they
 * are shared among threads and spill like any groups, even if there is only one key. Its result then feeds the call.
 */
public final class AggregateSink implements Sink, AutoCloseable {
    private record Deduplication(Feeds.Feed feed, Aggregation aggregation) {}

    private final QueryContext context;
    private final Aggregation main;
    private final @Nullable Feeds feeds;
    private final List<Deduplication> deduplications = new ArrayList<>();

    public AggregateSink(PlanNode.Aggregate node, QueryContext context) {
        Grouping grouping = new Grouping(node.input().types(), node.keys(), node.calls());
        this.context = context;
        this.feeds = node.calls().stream().anyMatch(AggregateCall::distinct) ? new Feeds(grouping) : null;
        this.main = new Aggregation(feeds == null ? grouping : feeds.grouping(), context);
        if (feeds != null) {
            for (Feeds.Feed feed : feeds.distinct()) {
                Grouping distinct = new Grouping(grouping.inputTypes(), feed.inputColumns(), List.of());
                deduplications.add(new Deduplication(feed, new Aggregation(distinct, context)));
            }
        }
    }

    @Override
    public BatchConsumer newConsumer(Arena scratch) {
        if (feeds == null) {
            return main.newConsumer(scratch);
        }
        List<BatchConsumer> consumers = new ArrayList<>();
        deduplications.forEach(each -> consumers.add(each.aggregation.newConsumer(scratch)));
        feeds.plain().ifPresent(feed -> {
            int[] columns =
                    feed.inputColumns().stream().mapToInt(Integer::intValue).toArray();
            BatchConsumer widened = feed.newConsumer(main.newConsumer(scratch), scratch);
            consumers.add(batch -> widened.accept(batch.project(columns)));
        });
        return batch -> consumers.forEach(consumer -> consumer.accept(batch));
    }

    /** The result, in parts. */
    public List<Source<?>> finish() {
        for (Deduplication each : deduplications) {
            try (Aggregation distinct = each.aggregation;
                    Arena arena = new Arena(context.memory())) {
                Outlet outlet = Outlet.into(main, arena).after(each.feed);
                distinct.finish().forEach(part -> Pipeline.run(part, outlet, context));
            }
        }
        return main.finish();
    }

    @Override
    public void close() {
        main.close();
        deduplications.forEach(each -> each.aggregation.close());
    }
}
