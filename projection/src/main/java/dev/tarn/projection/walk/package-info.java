/** What every source of partitions shares: pruning level by level, and the files inside a partition. */
@NullMarked
package dev.tarn.projection.walk;

import org.jspecify.annotations.NullMarked;
