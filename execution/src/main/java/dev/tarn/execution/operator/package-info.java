/** The small operators and sources: filter, project, limit, VALUES and range. */
@NullMarked
package dev.tarn.execution.operator;

import org.jspecify.annotations.NullMarked;
