/** Tarn's tables as a Spark catalog: the driver's side, which picks the files. Start at {@link TarnCatalog}. */
@NullMarked
package dev.tarn.spark;

import org.jspecify.annotations.NullMarked;
