/**
 * Arrays, maps and structs. A nested value is packed into one string of bytes that holds no address, so whatever
 * moves, keeps or spills strings does the same for it.
 */
@NullMarked
package dev.tarn.core.nested;

import org.jspecify.annotations.NullMarked;
