/** Cuts SQL into lexemes, in Hive's lexicon or Trino's, and parses what every kind of statement shares. */
@NullMarked
package dev.tarn.parser.lexer;

import org.jspecify.annotations.NullMarked;
