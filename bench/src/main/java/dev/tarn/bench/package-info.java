/** Times Tarn and DuckDB on the same files, in one JVM. */
@NullMarked
package dev.tarn.bench;

import org.jspecify.annotations.NullMarked;
