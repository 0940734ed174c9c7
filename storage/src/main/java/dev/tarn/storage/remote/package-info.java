/** Remote stores as a file system, read with few requests and many at a time. */
@NullMarked
package dev.tarn.storage.remote;

import org.jspecify.annotations.NullMarked;
