/** Columns of values in Arrow buffers, and batches of them. */
@NullMarked
package dev.tarn.core.vector;

import org.jspecify.annotations.NullMarked;
