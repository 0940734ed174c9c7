package dev.tarn.execution.operator;

import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.expression.Evaluator;
import dev.tarn.execution.expression.ExpressionCompiler;
import dev.tarn.execution.expression.Predicate;
import dev.tarn.execution.hash.KeySieve;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.Operator;
import dev.tarn.execution.pipeline.RowPicker;
import dev.tarn.execution.pipeline.Sink;
import dev.tarn.execution.plan.PlanNode;
import java.util.List;

/** The operators that keep nothing from one batch to the next. */
public final class Operators {
    private Operators() {}

    public static Operator filter(PlanNode.Filter node, QueryContext context) {
        return (next, scratch) -> {
            Predicate predicate = new ExpressionCompiler(context, scratch).compilePredicate(node.condition());
            RowPicker picker = new RowPicker(node.types(), scratch);
            Selection selection = new Selection();
            return batch -> {
                predicate.select(batch, selection);
                picker.pass(batch, selection, next);
            };
        };
    }

    public static Operator sift(KeySieve sieve, int column, List<Type> types) {
        return (next, scratch) -> {
            RowPicker picker = new RowPicker(types, scratch);
            Selection selection = new Selection();
            return batch -> {
                sieve.select(batch.column(column), batch.rowCount(), selection);
                picker.pass(batch, selection, next);
            };
        };
    }

    public static Operator columns(List<Integer> kept) {
        int[] indexes = kept.stream().mapToInt(Integer::intValue).toArray();
        return (next, scratch) -> batch -> next.accept(batch.project(indexes));
    }

    /** Gives each batch to every sink. None of them may be ordered. */
    public static Sink allOf(List<? extends Sink> sinks) {
        return scratch -> {
            List<BatchConsumer> consumers =
                    sinks.stream().map(sink -> sink.newConsumer(scratch)).toList();
            return batch -> consumers.forEach(consumer -> consumer.accept(batch));
        };
    }

    public static Operator project(PlanNode.Project node, QueryContext context) {
        return (next, scratch) -> {
            ExpressionCompiler compiler = new ExpressionCompiler(context, scratch);
            Evaluator[] evaluators =
                    node.expressions().stream().map(compiler::compile).toArray(Evaluator[]::new);
            return batch -> {
                Vector[] columns = new Vector[evaluators.length];
                for (int i = 0; i < columns.length; i++) {
                    columns[i] = evaluators[i].evaluate(batch);
                }
                next.accept(new Batch(batch.rowCount(), columns));
            };
        };
    }
}
