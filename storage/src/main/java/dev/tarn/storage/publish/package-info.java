/** All-or-nothing writes to local and mounted folders, and what lets a reader rely on them: see docs/writing.md. */
@NullMarked
package dev.tarn.storage.publish;

import org.jspecify.annotations.NullMarked;
