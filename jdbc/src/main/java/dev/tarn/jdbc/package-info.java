/** The JDBC driver. What its classes do not override is refused by the {@code Refusing} bases that the build generates. */
@NullMarked
package dev.tarn.jdbc;

import org.jspecify.annotations.NullMarked;
