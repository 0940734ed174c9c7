package dev.tarn.execution.scan;

import dev.tarn.core.domain.Domain;
import java.util.function.Supplier;

/**
 * What an operator above a scan learns while the query runs: that it has no use for rows whose column lies outside a
 * domain. The scan may drop them, or not. A join's domain is final when the scan starts; a top-N's narrows as it goes.
 *
 * @param column an index into the table's columns
 * @param domain thread-safe and cheap; it returns the same instance until the domain changes
 */
public record RuntimeFilter(int column, Supplier<Domain> domain) {}
