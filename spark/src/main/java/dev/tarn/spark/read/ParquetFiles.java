package dev.tarn.spark.read;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFooterReader;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/** Spark's Parquet reader, behind a check that it will not take a file's numbers for those of another type. */
record ParquetFiles(StructType wanted, Function1<PartitionedFile, Iterator<InternalRow>> reader)
        implements Serializable {
    private static final Set<DataType> BYTES = Set.of(DataTypes.StringType, DataTypes.BinaryType);
    private static final Set<DataType> TIMESTAMPS = Set.of(DataTypes.TimestampType, DataTypes.TimestampNTZType);
    private static final Set<DataType> FLOATING = Set.of(DataTypes.FloatType, DataTypes.DoubleType);

    static boolean isVectorized(SparkSession spark, Reading reading) {
        return new ParquetFileFormat().supportBatch(spark, reading.schema());
    }

    static ParquetFiles create(
            SparkSession spark, Reading reading, List<Expression> filters, boolean batches, Configuration hadoop) {
        if (spark.sessionState().conf().caseSensitiveAnalysis()) {
            throw new TarnException(
                    ErrorCode.NOT_SUPPORTED,
                    "Tarn finds Parquet columns in any case, and Spark does not while spark.sql.caseSensitive is"
                            + " true; set it to false to read '" + reading.table() + "'");
        }
        Configuration own = new Configuration(hadoop);
        own.setBoolean(ParquetInputFormat.PAGE_VERIFY_CHECKSUM_ENABLED, true);
        Map<String, String> options = Map.of(
                "returning_batch", Boolean.toString(batches),
                "datetimeRebaseMode", "CORRECTED",
                "int96RebaseMode", "CORRECTED");
        return new ParquetFiles(
                reading.wanted(),
                new ParquetFileFormat()
                        .buildReaderWithPartitionValues(
                                spark,
                                reading.wanted(),
                                reading.constants(),
                                reading.wanted(),
                                CollectionConverters.asScala(onData(filters, reading))
                                        .toSeq(),
                                scala.collection.immutable.Map.from(CollectionConverters.asScala(options)),
                                own));
    }

    /** Gives batches if it was made to, whatever the reader's type says. */
    Rows<Object> open(PartitionedFile file, Configuration hadoop) throws IOException {
        checkTypes(file, hadoop);
        Iterator<?> rows = reader.apply(file);
        return new Rows<>() {
            @Override
            public @Nullable Object next() {
                return rows.hasNext() ? rows.next() : null;
            }

            @Override
            public void close() throws IOException {
                if (rows instanceof Closeable closeable) {
                    closeable.close();
                }
            }
        };
    }

    /** A file may also hold a column that a key hides, and its statistics say nothing of the key. */
    private static List<Filter> onData(List<Expression> filters, Reading reading) {
        List<Filter> translated = new ArrayList<>();
        for (Expression filter : filters) {
            if (filter.references().forall(column -> reading.dataColumns().contains(column.name()))
                    && !filter.exists(ParquetFiles::mayBeNaN)) {
                DataSourceStrategy$.MODULE$.translateFilter(filter, true).foreach(translated::add);
            }
        }
        return translated;
    }

    /** NaN is the greatest number, and most writers leave it out of their bounds. */
    private static boolean mayBeNaN(Expression part) {
        return FLOATING.contains(part.dataType());
    }

    private void checkTypes(PartitionedFile file, Configuration hadoop) throws IOException {
        if (wanted.isEmpty()) {
            return;
        }
        MessageType stored = ParquetFooterReader.readFooter(
                        HadoopInputFile.fromPath(file.toPath(), hadoop), ParquetMetadataConverter.SKIP_ROW_GROUPS)
                .getFileMetaData()
                .getSchema();
        // Spark may have no type for a column that is not read.
        MessageType read = new MessageType(
                stored.getName(),
                stored.getFields().stream()
                        .filter(field -> Stream.of(wanted.fieldNames()).anyMatch(field.getName()::equalsIgnoreCase))
                        .toList());
        check("", new ParquetToSparkSchemaConverter(SQLConf.get()).convert(read), wanted, file);
    }

    private static void check(String name, DataType stored, DataType declared, PartitionedFile file) {
        if (stored instanceof StructType from && declared instanceof StructType to) {
            for (StructField field : to.fields()) {
                for (StructField found : from.fields()) {
                    if (found.name().equalsIgnoreCase(field.name())) {
                        String path = name.isEmpty() ? field.name() : name + "." + field.name();
                        check(path, found.dataType(), field.dataType(), file);
                    }
                }
            }
        } else if (stored instanceof ArrayType from && declared instanceof ArrayType to) {
            check(name, from.elementType(), to.elementType(), file);
        } else if (stored instanceof MapType from && declared instanceof MapType to) {
            check(name, from.keyType(), to.keyType(), file);
            check(name, from.valueType(), to.valueType(), file);
        } else if (!keepsEveryValue(stored, declared)) {
            throw new TarnException(
                    ErrorCode.SCHEMA_MISMATCH,
                    "The column " + name + " of " + file.toPath() + " is " + stored.sql()
                            + ", which Spark cannot safely read as " + declared.sql()
                            + "; declare the file's type or a wider one");
        }
    }

    private static boolean keepsEveryValue(DataType stored, DataType declared) {
        return stored.equals(declared)
                || stored.equals(DataTypes.NullType)
                || (BYTES.contains(stored) && BYTES.contains(declared))
                || (TIMESTAMPS.contains(declared) && (TIMESTAMPS.contains(stored) || stored.equals(DataTypes.DateType)))
                || (stored instanceof NumericType
                        && declared instanceof NumericType
                        && Cast.canUpCast(stored, declared));
    }
}
