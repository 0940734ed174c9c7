/** What every stage of a statement shares: errors, warnings and cancellation. */
@NullMarked
package dev.tarn.core;

import org.jspecify.annotations.NullMarked;
