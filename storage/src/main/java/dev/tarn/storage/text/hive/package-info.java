/** Hive's delimited text, with its arrays, maps and structs. */
@NullMarked
package dev.tarn.storage.text.hive;

import org.jspecify.annotations.NullMarked;
