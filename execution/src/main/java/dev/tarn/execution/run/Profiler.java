package dev.tarn.execution.run;

import dev.tarn.core.ScanStatistics;
import dev.tarn.core.memory.Arena;
import dev.tarn.execution.pipeline.Outlet;
import dev.tarn.execution.pipeline.Source;
import dev.tarn.execution.plan.PlanNode;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * Counts each node's rows, and the time that all threads spend in it, apart from its inputs and its consumers. Each
 * thread has a stopwatch that is switched from node to node as batches pass.
 */
final class Profiler {
    private static final class Account {
        final LongAdder rows = new LongAdder();
        final LongAdder nanos = new LongAdder();
    }

    private static final class Stopwatch {
        Account account = new Account();
        long since = System.nanoTime();

        void switchTo(Account next) {
            long now = System.nanoTime();
            account.nanos.add(now - since);
            account = next;
            since = now;
        }
    }

    private static final ThreadLocal<Stopwatch> STOPWATCHES = ThreadLocal.withInitial(Stopwatch::new);

    private final boolean enabled;
    private final IdentityHashMap<PlanNode, Account> accounts = new IdentityHashMap<>();
    private final IdentityHashMap<PlanNode, ScanStatistics> counters = new IdentityHashMap<>();

    Profiler(boolean enabled) {
        this.enabled = enabled;
    }

    /** Runs a node's work, giving it an outlet that counts its rows and hands the stopwatch back to its consumer. */
    void measure(PlanNode node, Outlet outlet, Consumer<Outlet> work) {
        if (!enabled) {
            work.accept(outlet);
            return;
        }
        Account consumer = STOPWATCHES.get().account;
        Account account = accounts.computeIfAbsent(node, unused -> new Account());
        Outlet counting = outlet.after((next, scratch) -> batch -> {
            account.rows.add(batch.rowCount());
            charge(consumer, () -> next.accept(batch));
        });
        charge(account, () -> work.accept(counting));
    }

    /** Charges a source's reading, on whichever thread, to the node that is being measured. */
    <M> Source<M> measure(Source<M> source) {
        return enabled ? new MeasuredSource<>(source, STOPWATCHES.get().account) : source;
    }

    void attach(PlanNode.Scan scan, ScanStatistics scanCounters) {
        counters.put(scan, scanCounters);
    }

    String describe(PlanNode node) {
        Account account = accounts.get(node);
        if (account == null) {
            return "never run";
        }
        String text = String.format(Locale.ROOT, "rows=%d time=%.1fms", account.rows.sum(), account.nanos.sum() / 1e6);
        return counters.containsKey(node) ? text + " " + counters.get(node) : text;
    }

    private static void charge(Account account, Runnable work) {
        Stopwatch stopwatch = STOPWATCHES.get();
        Account before = stopwatch.account;
        stopwatch.switchTo(account);
        try {
            work.run();
        } finally {
            stopwatch.switchTo(before);
        }
    }

    private record MeasuredSource<M>(Source<M> source, Account account) implements Source<M> {
        @Override
        public List<M> start() {
            return source.start();
        }

        @Override
        public Reader<M> newReader(Arena scratch) {
            Reader<M> reader = source.newReader(scratch);
            return (morsel, output) -> charge(account, () -> reader.read(morsel, output));
        }

        @Override
        public void finish() {
            source.finish();
        }

        @Override
        public void close() {
            source.close();
        }
    }
}
