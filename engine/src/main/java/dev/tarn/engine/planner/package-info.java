/** Turns a query's syntax tree into a physical plan. */
@NullMarked
package dev.tarn.engine.planner;

import org.jspecify.annotations.NullMarked;
