/** Line editing on JLine. Only an interactive shell loads it. */
@NullMarked
package dev.tarn.shell.prompt;

import org.jspecify.annotations.NullMarked;
