/** S3, OSS and HDFS through Hadoop's clients. Nothing here is loaded until a remote location is used. */
@NullMarked
package dev.tarn.storage.hadoop;

import org.jspecify.annotations.NullMarked;
