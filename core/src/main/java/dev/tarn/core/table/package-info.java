/** What a table definition declares, as the parser reads it and the catalog stores it. */
@NullMarked
package dev.tarn.core.table;

import org.jspecify.annotations.NullMarked;
