/** What the text formats share: files that are decompressed and cut into blocks, warnings, and the writing of lines. */
@NullMarked
package dev.tarn.storage.text;

import org.jspecify.annotations.NullMarked;
