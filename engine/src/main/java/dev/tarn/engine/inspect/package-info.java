/** SHOW, DESCRIBE and CHECK TABLE. */
@NullMarked
package dev.tarn.engine.inspect;

import org.jspecify.annotations.NullMarked;
