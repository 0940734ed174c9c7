package dev.tarn.storage.text.sniff;

import dev.tarn.storage.text.infer.Evidence;
import java.util.List;

/**
 * What inference has found in one file. Nobody changes it.
 *
 * @param columns for each field of a record
 * @param isComplete whether every record was examined
 */
record Profile(Head head, List<Evidence> columns, boolean isComplete) {}
