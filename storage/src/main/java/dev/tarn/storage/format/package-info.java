/** The contract between a scan or a write and a file format. */
@NullMarked
package dev.tarn.storage.format;

import org.jspecify.annotations.NullMarked;
