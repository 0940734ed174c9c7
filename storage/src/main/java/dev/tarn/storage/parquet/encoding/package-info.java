/** Parquet's encodings of bits, integers and bytes, on raw memory and with no knowledge of SQL types. */
@NullMarked
package dev.tarn.storage.parquet.encoding;

import org.jspecify.annotations.NullMarked;
