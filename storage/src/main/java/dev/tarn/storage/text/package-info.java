/** CSV and Hive text, read by one tokenizer; inference for read_csv; and the writers of text files. */
@NullMarked
package dev.tarn.storage.text;

import org.jspecify.annotations.NullMarked;
