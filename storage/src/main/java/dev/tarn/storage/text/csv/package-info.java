/** The CSV of declared tables, strict or as OpenCSVSerde reads it, and the writers of both. */
@NullMarked
package dev.tarn.storage.text.csv;

import org.jspecify.annotations.NullMarked;
