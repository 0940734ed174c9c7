/** What read_csv and read_json share: their options, and what values say about their type. */
@NullMarked
package dev.tarn.storage.text.infer;

import org.jspecify.annotations.NullMarked;
