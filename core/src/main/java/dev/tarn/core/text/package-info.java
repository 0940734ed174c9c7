/** The text form of values, shared by casts, folder names, text files and results. */
@NullMarked
package dev.tarn.core.text;

import org.jspecify.annotations.NullMarked;
