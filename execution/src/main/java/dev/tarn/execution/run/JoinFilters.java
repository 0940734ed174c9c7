package dev.tarn.execution.run;

import static dev.tarn.execution.run.RuntimeFilters.LOST;

import dev.tarn.core.domain.Domain;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.join.JoinRun;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.scan.RuntimeFilter;
import java.util.List;

/**
 * Shares the filters on a join's rows out to its sides. Dropping a row of one side early must not turn a row of the
 * other into an unmatched one that is of use.
 */
final class JoinFilters {
    private final PlanNode.Join node;
    private final JoinKind kind;
    private final RuntimeFilters above;

    /** How many of the output columns are the probe side's. */
    private final int probeWidth;

    JoinFilters(PlanNode.Join node, RuntimeFilters above) {
        this.node = node;
        this.kind = node.kind();
        this.above = above;
        this.probeWidth = kind.givesBuildRows() ? 0 : node.probe().types().size();
    }

    /** A filter on a key of the probe side holds for the build side too, whose other rows would match no row of use. */
    RuntimeFilters onBuild() {
        int end = probeWidth + node.build().types().size();
        RuntimeFilters all = above.through(column ->
                kind.dropsUnmatchedProbeRows() && column >= probeWidth && column < end ? column - probeWidth : LOST);
        boolean crosses = kind == JoinKind.INNER
                || kind == JoinKind.SEMI
                || (!above.fallible() && (kind == JoinKind.LEFT || kind == JoinKind.ANTI || kind == JoinKind.MARK));
        for (RuntimeFilter filter : crosses ? above.filters() : List.<RuntimeFilter>of()) {
            for (JoinKey key : node.keys()) {
                all = key.probe() == filter.column() ? all.with(filter.on(key.build())) : all;
            }
        }
        return all;
    }

    /** The join's own keys come first: the planner puts the joins that drop most rows nearest to the scan. */
    RuntimeFilters onProbe(JoinRun join) {
        RuntimeFilters all = above.through(
                        column -> !kind.keepsUnmatchedBuildRows() && column < probeWidth ? column : LOST)
                .with(join.heldRows()
                        .map(build -> new ProbeConditions(node, build).given(above.conditions()))
                        .orElse(Expressions.TRUE));
        for (int key = node.keys().size() - 1; key >= 0 && kind.dropsUnmatchedProbeRows(); key--) {
            Domain domain = join.keyDomain(key);
            all = all.withFirst(new RuntimeFilter(node.keys().get(key).probe(), () -> domain, join.keySieve(key)));
        }
        return all;
    }
}
