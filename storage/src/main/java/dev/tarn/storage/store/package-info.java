/** What Tarn asks of a remote store, and how it waits for the answers. */
@NullMarked
package dev.tarn.storage.store;

import org.jspecify.annotations.NullMarked;
