/** Scalar expressions: typed trees, and their evaluation a batch at a time. */
@NullMarked
package dev.tarn.execution.expression;

import org.jspecify.annotations.NullMarked;
