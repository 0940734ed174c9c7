/** Partition projection: folders computed from table properties. */
@NullMarked
package dev.tarn.projection.projected;

import org.jspecify.annotations.NullMarked;
