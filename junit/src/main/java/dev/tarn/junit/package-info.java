/** Tarn in a unit test. Start at {@link dev.tarn.junit.TarnExtension}. */
@NullMarked
package dev.tarn.junit;

import org.jspecify.annotations.NullMarked;
