package dev.tarn.execution.aggregate;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.Operator;
import dev.tarn.execution.plan.AggregateCall;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lets one aggregation take its calls' arguments from several streams of rows: the input itself for the plain calls, and
 * the distinct rows of each set of DISTINCT arguments. A row has the keys and then columns for every stream. Those of the
 * other streams are NULL, which the calls' filters reject.
 */
final class Feeds {
    /** The calls that one stream serves: all the plain ones, or the DISTINCT ones that read the same columns. */
    private record Audience(boolean distinct, List<Integer> columns) {}

    private final int keyCount;
    private final List<Type> types;
    private final Map<Audience, Feed> feeds = new LinkedHashMap<>();
    private final Grouping grouping;

    Feeds(Grouping original) {
        List<Integer> plainColumns = original.calls().stream()
                .filter(call -> !call.distinct())
                .flatMap(call -> columnsOf(call).stream())
                .distinct()
                .toList();
        this.keyCount = original.keys().size();
        this.types = new ArrayList<>(original.keyTypes());
        List<Audience> audiences = original.calls().stream()
                .map(call -> new Audience(call.distinct(), call.distinct() ? columnsOf(call) : plainColumns))
                .toList();
        boolean flagged = audiences.stream().distinct().count() > 1;
        List<AggregateCall> calls = new ArrayList<>();
        for (int i = 0; i < audiences.size(); i++) {
            Feed feed =
                    feeds.computeIfAbsent(audiences.get(i), audience -> new Feed(original, audience.columns, flagged));
            calls.add(feed.serve(original.calls().get(i)));
        }
        this.grouping = new Grouping(types, IntStream.range(0, keyCount).boxed().toList(), calls);
    }

    /** The same calls, none of them DISTINCT, over the rows that the feeds give. */
    Grouping grouping() {
        return grouping;
    }

    Optional<Feed> plain() {
        return feeds(false).findFirst();
    }

    List<Feed> distinct() {
        return feeds(true).toList();
    }

    private Stream<Feed> feeds(boolean distinct) {
        return feeds.entrySet().stream()
                .filter(entry -> entry.getKey().distinct == distinct)
                .map(Map.Entry::getValue);
    }

    /** Rows that differ only in the filter stay apart, and the call then keeps the one where it is TRUE. */
    private static List<Integer> columnsOf(AggregateCall call) {
        return Stream.concat(call.arguments().stream(), call.filter().stream().boxed())
                .toList();
    }

    /** Widens the rows of one stream, which have its {@link #inputColumns}. */
    final class Feed implements Operator {
        private final List<Integer> keys;
        private final List<Integer> columns;
        private final int firstColumn = types.size();
        /** A column that is TRUE in this stream's rows, for the calls without a filter of their own. */
        private final OptionalInt flag;

        private Feed(Grouping original, List<Integer> columns, boolean flagged) {
            this.keys = original.keys();
            this.columns = columns;
            columns.forEach(column -> types.add(original.inputTypes().get(column)));
            this.flag = flagged ? OptionalInt.of(types.size()) : OptionalInt.empty();
            flag.ifPresent(unused -> types.add(Type.BOOLEAN));
        }

        /** The keys, and then what its calls read. */
        List<Integer> inputColumns() {
            return Stream.concat(keys.stream(), columns.stream()).toList();
        }

        @Override
        public BatchConsumer newConsumer(BatchConsumer next, Arena scratch) {
            Vector[] blank = types.stream()
                    .map(type -> ConstantVector.of(type, null, scratch))
                    .toArray(Vector[]::new);
            flag.ifPresent(column -> blank[column] = ConstantVector.of(Type.BOOLEAN, 1L, scratch));
            return batch -> {
                Vector[] wide = blank.clone();
                for (int i = 0; i < batch.columnCount(); i++) {
                    wide[i < keyCount ? i : firstColumn + i - keyCount] = batch.column(i);
                }
                next.accept(new Batch(batch.rowCount(), wide));
            };
        }

        private AggregateCall serve(AggregateCall call) {
            OptionalInt filter = call.filter().isPresent()
                    ? OptionalInt.of(place(call.filter().getAsInt()))
                    : flag;
            return new AggregateCall(
                    call.function(), call.arguments().stream().map(this::place).toList(), false, filter, call.type());
        }

        private int place(int inputColumn) {
            return firstColumn + columns.indexOf(inputColumn);
        }
    }
}
