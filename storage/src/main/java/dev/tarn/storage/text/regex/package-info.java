/** Tables whose lines are split by a regular expression. */
@NullMarked
package dev.tarn.storage.text.regex;

import org.jspecify.annotations.NullMarked;
