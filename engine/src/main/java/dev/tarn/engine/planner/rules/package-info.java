/** Rewrites of plans: subqueries into joins, filters and columns into scans, and the order of joins. */
@NullMarked
package dev.tarn.engine.planner.rules;

import org.jspecify.annotations.NullMarked;
