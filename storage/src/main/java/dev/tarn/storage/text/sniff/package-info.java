/** read_csv, which works out the dialect, the header and the types of each file. */
@NullMarked
package dev.tarn.storage.text.sniff;

import org.jspecify.annotations.NullMarked;
