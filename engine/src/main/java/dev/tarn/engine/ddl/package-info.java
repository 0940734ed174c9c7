/** The statements that change the catalog. Each is one transaction, and gives a line for the user. */
@NullMarked
package dev.tarn.engine.ddl;

import org.jspecify.annotations.NullMarked;
