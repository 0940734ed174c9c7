/** Partitions that are registered in a catalog, each at a location of its own. */
@NullMarked
package dev.tarn.projection.registered;

import org.jspecify.annotations.NullMarked;
