package dev.tarn.execution.expression;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.Dictionary;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Settings;
import dev.tarn.storage.fs.FileSystems;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A run of a statement, and vectors in each encoding. */
final class Fixture implements AutoCloseable {
    static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

    enum Encoding {
        FLAT,
        DICTIONARY,
        CONSTANT
    }

    final QueryContext context = QueryContext.of(
            Settings.DEFAULTS.with("time_zone", ZONE.getId()),
            Instant.parse("2024-02-29T23:30:00Z"),
            List.of(7L),
            FileSystems.create(List.of()));
    final Arena arena = new Arena(context.memory());
    final ExpressionCompiler compiler = new ExpressionCompiler(context, arena);

    FlatVector flat(Type type, List<?> values) {
        FlatVector vector = new FlatVector(type, arena).reset(values.size());
        for (int row = 0; row < values.size(); row++) {
            vector.set(row, values.get(row));
        }
        return vector;
    }

    Dictionary dictionary(Type type, List<?> entries) {
        return new Dictionary(flat(type, entries), entries.size());
    }

    /** A constant takes the first value for all. */
    Vector vector(Encoding encoding, Type type, List<?> values) {
        List<?> distinct = values.stream().distinct().toList();
        return switch (encoding) {
            case FLAT -> flat(type, values);
            case CONSTANT -> ConstantVector.of(type, values.get(0), arena);
            case DICTIONARY ->
                new DictionaryVector(
                        dictionary(type, distinct),
                        values.stream().mapToInt(distinct::indexOf).toArray());
        };
    }

    static List<Object> values(Evaluator evaluator, Batch batch) {
        return IntStream.range(0, batch.rowCount())
                .mapToObj(evaluator.evaluate(batch)::get)
                .toList();
    }

    static List<Integer> selected(Predicate predicate, Batch batch) {
        Selection selection = new Selection();
        predicate.select(batch, selection);
        return Arrays.stream(selection.rows(), 0, selection.count()).boxed().toList();
    }

    @Override
    public void close() {
        arena.close();
    }
}
