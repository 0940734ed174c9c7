/** SQL types, and single values of them. */
@NullMarked
package dev.tarn.core.type;

import org.jspecify.annotations.NullMarked;
