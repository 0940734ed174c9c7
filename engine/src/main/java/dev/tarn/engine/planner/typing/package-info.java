/** The types of scalar expressions, and the casts that make them agree. */
@NullMarked
package dev.tarn.engine.planner.typing;

import org.jspecify.annotations.NullMarked;
