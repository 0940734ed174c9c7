/** Partitions that are found by listing: those of declared tables, and the files of the read functions. */
@NullMarked
package dev.tarn.projection.discovered;

import org.jspecify.annotations.NullMarked;
