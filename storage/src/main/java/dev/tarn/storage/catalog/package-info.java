/** The catalog database: definitions and registered partitions in SQLite. Start at {@code CatalogStore}. */
@NullMarked
package dev.tarn.storage.catalog;

import org.jspecify.annotations.NullMarked;
