package dev.tarn.execution.scan;

import dev.tarn.core.domain.Domain;
import dev.tarn.execution.hash.KeySieve;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What an operator above a scan learns while the query runs: that it has no use for rows whose column lies outside a
 * domain. The scan may drop them, or not. A join's domain is final when the scan starts; a top-N's narrows as it goes.
 *
 * @param column an index into the table's columns
 * @param domain thread-safe and cheap; it returns the same instance until the domain changes
 * @param sieve a closer test of single values, if there is one; it may be made on the first call
 */
public record RuntimeFilter(int column, Supplier<Domain> domain, Supplier<Optional<KeySieve>> sieve) {
    /** The same filter on a column that repeats this one's values. */
    public RuntimeFilter on(int otherColumn) {
        return new RuntimeFilter(otherColumn, domain, sieve);
    }
}
