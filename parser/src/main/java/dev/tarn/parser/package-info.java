/** SQL text to syntax trees. */
@NullMarked
package dev.tarn.parser;

import org.jspecify.annotations.NullMarked;
