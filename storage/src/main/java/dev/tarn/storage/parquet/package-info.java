/** Parquet, as a format that scans read and writes produce. */
@NullMarked
package dev.tarn.storage.parquet;

import org.jspecify.annotations.NullMarked;
