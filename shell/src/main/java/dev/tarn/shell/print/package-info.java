/** Turns results, errors and partitions into text for people and for programs. */
@NullMarked
package dev.tarn.shell.print;

import org.jspecify.annotations.NullMarked;
