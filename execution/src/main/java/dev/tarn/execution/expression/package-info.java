/** Scalar expressions, as typed trees. */
@NullMarked
package dev.tarn.execution.expression;

import org.jspecify.annotations.NullMarked;
