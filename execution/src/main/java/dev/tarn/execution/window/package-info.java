/** Window functions over sorted rows, which may lie in memory or on disk. */
@NullMarked
package dev.tarn.execution.window;

import org.jspecify.annotations.NullMarked;
