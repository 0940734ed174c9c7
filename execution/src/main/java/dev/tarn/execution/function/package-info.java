/** Scalar functions, operators and casts: their signatures and their bodies. */
@NullMarked
package dev.tarn.execution.function;

import org.jspecify.annotations.NullMarked;
