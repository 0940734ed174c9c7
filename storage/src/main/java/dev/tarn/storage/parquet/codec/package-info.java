/** The compression of pages, from off-heap memory to off-heap memory. */
@NullMarked
package dev.tarn.storage.parquet.codec;

import org.jspecify.annotations.NullMarked;
