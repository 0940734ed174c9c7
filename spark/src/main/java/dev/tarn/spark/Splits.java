package dev.tarn.spark;

import dev.tarn.core.type.Column;
import dev.tarn.projection.walk.SerialWalk.Found;
import dev.tarn.spark.read.ListedFiles;
import dev.tarn.spark.read.Reading;
import dev.tarn.spark.read.SparkTypes;
import dev.tarn.storage.table.StoredAs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.unsafe.types.UTF8String;
import scala.jdk.javaapi.CollectionConverters;

/** Cuts large files and bundles small ones into tasks, by Spark's rules and its {@code spark.sql.files} settings. */
record Splits(SparkSession spark, Reading reading, List<Column> keys) {
    private record Whole(PartitionedFile file, boolean splittable) {}

    InputPartition[] plan(FileSearch search) {
        List<Whole> files = search.describeAll(found -> {
            String name = found.file().location().text();
            StoredAs kind = reading.kindOf(name);
            if (reading.declared() == null) {
                reading.checkReadable(kind);
            }
            return new Whole(
                    ListedFiles.describe(found.file(), search.files(), constants(found)),
                    reading.isSplittable(kind, name));
        });
        long openCost = spark.sessionState().conf().filesOpenCostInBytes();
        long total = files.stream()
                .mapToLong(whole -> whole.file.fileSize() + openCost)
                .sum();
        long splitBytes = Math.max(1, FilePartition.maxSplitBytes(spark, () -> total));
        List<PartitionedFile> pieces = new ArrayList<>();
        for (Whole whole : files) {
            long size = whole.file.fileSize();
            long step = whole.splittable ? splitBytes : size;
            for (long start = 0; start < size; start += step) {
                pieces.add(ListedFiles.piece(whole.file, start, Math.min(step, size - start)));
            }
        }
        pieces.sort(Comparator.comparingLong(PartitionedFile::length).reversed());
        return CollectionConverters.asJava(FilePartition.getFilePartitions(
                        spark, CollectionConverters.asScala(pieces).toSeq(), splitBytes))
                .toArray(new InputPartition[0]);
    }

    private InternalRow constants(Found found) {
        return new GenericInternalRow(Stream.of(reading.constants().fieldNames())
                .map(name -> {
                    int key = Column.indexOf(keys, name);
                    return key < 0
                            ? UTF8String.fromString(found.file().location().text())
                            : SparkTypes.toSpark(
                                    keys.get(key).type(),
                                    found.partition().values().get(key));
                })
                .toArray());
    }
}
