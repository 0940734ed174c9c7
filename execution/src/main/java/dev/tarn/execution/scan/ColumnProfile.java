package dev.tarn.execution.scan;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Range;
import dev.tarn.core.vector.Vector;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * What a sample suggests of one column of a table.
 *
 * @param low the least value as a number, or NaN if there is none
 * @param clustered whether its values follow the order of the rows, so that the first rows misrepresent it
 */
record ColumnProfile(double distinct, double low, double high, boolean clustered) {
    /** A column that changes more rarely than this along the rows is taken to be sorted. */
    private static final int LONG_RUN = 64;

    private static final int REFINEMENTS = 20;

    /** @param isWhole whether the table has no files but those from the first to the last that the sample saw */
    static ColumnProfile of(FileSample sample, int column, double tableRows, boolean isWhole) {
        Vector values = sample.rows().column(column);
        int count = sample.rows().rowCount();
        Set<Object> seen = new HashSet<>();
        DoubleSummaryStatistics sampled = new DoubleSummaryStatistics();
        int runs = 0;
        Object previous = null;
        for (int row = 0; row < count; row++) {
            Object value = values.get(row);
            if (value != null && !value.equals(previous)) {
                runs++;
                seen.add(value);
                sampled.accept(number(value));
                previous = value;
            }
        }
        DoubleSummaryStatistics all = new DoubleSummaryStatistics();
        all.combine(sampled);
        for (Range range : sample.bounds(column).ranges()) {
            DoubleStream.of(number(range.low()), number(range.high()))
                    .filter(Double::isFinite)
                    .forEach(all);
        }
        double span = all.getMax() - all.getMin();
        boolean isSpanKnown = all.getCount() > sampled.getCount() && Double.isFinite(span);
        double distinct = drawnFrom(seen.size(), runs, runs * tableRows / count);
        boolean clustered = isSpanKnown ? sampled.getMax() - sampled.getMin() < span / 2 : runs < count / LONG_RUN;
        // A key's range bounds its values, unless it goes on in the files that were not looked at.
        if (isSpanKnown && previous instanceof Long && (isWhole || seen.size() < runs)) {
            distinct = Math.min(distinct, span + 1);
        }
        return new ColumnProfile(Math.max(distinct, 1), all.getMin(), all.getMax(), clustered && count < tableRows);
    }

    /** The share of the rows within a domain, if the values are spread evenly. NaN if they are no numbers. */
    double share(Domain domain) {
        double share = 0;
        for (Range range : domain.ranges()) {
            double from = range.low() == null ? low : Math.max(number(range.low()), low);
            double to = range.high() == null ? high : Math.min(number(range.high()), high);
            if (range.isSingleValue()) {
                share += 1 / distinct;
            } else if (!(to < from)) {
                share += Math.max((to - from) / (high - low), 1 / distinct);
            }
        }
        return Math.min(share, 1);
    }

    /** The number of values, up to a limit, from which so many draws are expected to give so many different ones. */
    private static double drawnFrom(int different, int draws, double limit) {
        double least = Math.max(different, 1);
        double most = Math.max(limit, least);
        for (int i = 0; i < REFINEMENTS; i++) {
            double middle = Math.sqrt(least * most);
            if (-middle * Math.expm1(-draws / middle) < different) {
                least = middle;
            } else {
                most = middle;
            }
        }
        return most;
    }

    private static double number(@Nullable Object value) {
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }
}
