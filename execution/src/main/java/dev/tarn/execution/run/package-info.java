/** Runs a physical plan: cuts it into pipelines, streams the result and measures the operators. */
@NullMarked
package dev.tarn.execution.run;

import org.jspecify.annotations.NullMarked;
