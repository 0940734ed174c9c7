/** Chooses a declared table's source of partitions. */
@NullMarked
package dev.tarn.projection.source;

import org.jspecify.annotations.NullMarked;
