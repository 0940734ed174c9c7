/** What a name in a FROM clause stands for: declared tables, views, and the files of the read functions. */
@NullMarked
package dev.tarn.engine.table;

import org.jspecify.annotations.NullMarked;
