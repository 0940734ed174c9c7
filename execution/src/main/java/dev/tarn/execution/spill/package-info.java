/**
 * The one way in which rows go to disk and come back. An operator asks its {@link dev.tarn.execution.spill.MemoryShare}
 * when to spill, and keeps the rows in a {@link dev.tarn.execution.spill.RowSpool}.
 */
@NullMarked
package dev.tarn.execution.spill;

import org.jspecify.annotations.NullMarked;
