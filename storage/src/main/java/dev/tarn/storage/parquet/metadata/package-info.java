/** Footers: parsed, validated, made compact and cached. */
@NullMarked
package dev.tarn.storage.parquet.metadata;

import org.jspecify.annotations.NullMarked;
