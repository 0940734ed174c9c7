/** The sink that sorts rows into partitions and encodes them as staged files, within the limits on memory and files. */
@NullMarked
package dev.tarn.execution.write;

import org.jspecify.annotations.NullMarked;
