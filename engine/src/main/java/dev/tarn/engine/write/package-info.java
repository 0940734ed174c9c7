/** The statements that write: COPY, INSERT and CREATE TABLE AS. */
@NullMarked
package dev.tarn.engine.write;

import org.jspecify.annotations.NullMarked;
