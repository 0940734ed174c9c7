/** From vectors to row groups. */
@NullMarked
package dev.tarn.storage.parquet.write;

import org.jspecify.annotations.NullMarked;
