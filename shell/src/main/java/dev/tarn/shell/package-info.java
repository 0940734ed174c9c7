/** The command line. */
@NullMarked
package dev.tarn.shell;

import org.jspecify.annotations.NullMarked;
