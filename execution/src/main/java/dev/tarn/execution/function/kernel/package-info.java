/** The loops that run a scalar body over vectors. They own NULLs and encodings, so that no body has to. */
@NullMarked
package dev.tarn.execution.function.kernel;

import org.jspecify.annotations.NullMarked;
