/** Push pipelines, and the workers that run them over morsels. */
@NullMarked
package dev.tarn.execution.pipeline;

import org.jspecify.annotations.NullMarked;
