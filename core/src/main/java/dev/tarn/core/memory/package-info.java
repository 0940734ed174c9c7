/** Off-heap memory: who owns it, how much there may be, and the one place that touches it raw. */
@NullMarked
package dev.tarn.core.memory;

import org.jspecify.annotations.NullMarked;
