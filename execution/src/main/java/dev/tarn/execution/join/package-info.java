/** The hash join, of every kind. */
@NullMarked
package dev.tarn.execution.join;

import org.jspecify.annotations.NullMarked;
