package dev.tarn.execution.scan;

import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.plan.PlanNode;
import java.util.List;

/** Finds a table's files and reads the rows that pass a scan's filters. */
public final class ScanSource implements Source<Morsel> {
    private final ScanCounters counters = new ScanCounters();

    public ScanSource(PlanNode.Scan scan, List<RuntimeFilter> runtimeFilters, QueryContext context) {}

    public ScanCounters counters() {
        return counters;
    }

    @Override
    public List<Morsel> start() {
        throw TarnException.notSupported("scans");
    }

    @Override
    public Reader<Morsel> newReader(Arena scratch) {
        throw TarnException.notSupported("scans");
    }
}
