/** Numbers distinct keys, for grouping, joining and partitioning. */
@NullMarked
package dev.tarn.execution.hash;

import org.jspecify.annotations.NullMarked;
