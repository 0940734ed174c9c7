/** Records split into fields, and fields converted to the types of their columns. */
@NullMarked
package dev.tarn.storage.text.field;

import org.jspecify.annotations.NullMarked;
