/** From a table's definition to the format of its files. */
@NullMarked
package dev.tarn.storage.table;

import org.jspecify.annotations.NullMarked;
