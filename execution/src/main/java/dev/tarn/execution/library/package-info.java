/** The list of all functions, for SHOW FUNCTIONS and the reference. */
@NullMarked
package dev.tarn.execution.library;

import org.jspecify.annotations.NullMarked;
