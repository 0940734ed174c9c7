/** What a statement runs with: settings, the clock, parameters, files and memory. */
@NullMarked
package dev.tarn.execution.context;

import org.jspecify.annotations.NullMarked;
