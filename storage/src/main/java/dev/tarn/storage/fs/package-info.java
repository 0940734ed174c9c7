/** File systems and mounts. */
@NullMarked
package dev.tarn.storage.fs;

import org.jspecify.annotations.NullMarked;
