/** Physical plans: immutable, reusable and free of Calcite. */
@NullMarked
package dev.tarn.execution.plan;

import org.jspecify.annotations.NullMarked;
