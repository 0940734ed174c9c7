/** The scan: it prunes folders and row groups, reads what is left and filters the rows. */
@NullMarked
package dev.tarn.execution.scan;

import org.jspecify.annotations.NullMarked;
