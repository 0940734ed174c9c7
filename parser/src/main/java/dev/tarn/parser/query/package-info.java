/** Parses queries, with the grammar that the build generates from {@code src/main/grammar}. */
@NullMarked
package dev.tarn.parser.query;

import org.jspecify.annotations.NullMarked;
