/** From row groups to vectors. */
@NullMarked
package dev.tarn.storage.parquet.read;

import org.jspecify.annotations.NullMarked;
