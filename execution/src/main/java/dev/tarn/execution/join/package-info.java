/** Joins of every kind, by a direct, hashed or sorted index, in memory or spilled. */
@NullMarked
package dev.tarn.execution.join;

import org.jspecify.annotations.NullMarked;
