package dev.tarn.execution.plan;

/**
 * An equality between a probe column and a build column of the same type.
 *
 * @param nullsMatch whether it is IS NOT DISTINCT FROM
 */
public record JoinKey(int probe, int build, boolean nullsMatch) {}
