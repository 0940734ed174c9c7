/**
 * Gives a query's names and types their meaning, with Calcite's validator and converter.
 *
 * <p>Calcite resolves names, checks grouping and builds relational algebra. It is never shown what a
 * scalar means: every literal, operator and function is first replaced by an opaque operator that carries Tarn's own
 * typing rule. So it has nothing to fold, pad, simplify or coerce.
 */
@NullMarked
package dev.tarn.engine.planner.binding;

import org.jspecify.annotations.NullMarked;
