/** Sorting and top-N, on order-preserving words instead of comparators. */
@NullMarked
package dev.tarn.execution.sort;

import org.jspecify.annotations.NullMarked;
