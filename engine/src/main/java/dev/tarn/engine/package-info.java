/** Tarn's public API. Start at {@link dev.tarn.engine.Session}. */
@NullMarked
package dev.tarn.engine;

import org.jspecify.annotations.NullMarked;
