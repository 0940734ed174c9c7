/** Hash aggregation: rows are mapped to group ids first, and each aggregate then runs its own loop over them. */
@NullMarked
package dev.tarn.execution.aggregate;

import org.jspecify.annotations.NullMarked;
