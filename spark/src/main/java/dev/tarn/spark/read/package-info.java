/**
 * The executors' side. Spark's readers open, cut, decompress and parse the files. Where they have other rules than Tarn,
 * these classes put Tarn's in their place, or fail.
 */
@NullMarked
package dev.tarn.spark.read;

import org.jspecify.annotations.NullMarked;
