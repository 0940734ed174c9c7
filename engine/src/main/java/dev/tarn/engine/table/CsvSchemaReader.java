package dev.tarn.engine.table;

import dev.tarn.core.Warnings;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.Workers;
import dev.tarn.projection.Entry;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.text.infer.InferredSchema;
import dev.tarn.storage.text.infer.Survey;
import dev.tarn.storage.text.sniff.CsvOptions;
import dev.tarn.storage.text.sniff.CsvSniffer;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Infers the columns of CSV files, from samples unless those have been found wanting. */
record CsvSchemaReader(CsvSniffer sniffer, Sampling sampling) implements SchemaReader {
    static CsvSchemaReader of(Map<String, Object> options, Sampling sampling, FileSystem files, QueryContext context) {
        CsvSniffer sniffer = new CsvSniffer(
                new Survey(
                        files,
                        context.memory(),
                        context.cancellation(),
                        (count, task) -> Workers.forEach(context, count, task)),
                CsvOptions.of(options, FileOptions::parseType));
        return new CsvSchemaReader(sniffer, sampling);
    }

    @Override
    public String function() {
        return "read_csv";
    }

    @Override
    public Set<String> extensions() {
        return Set.of("csv", "tsv", "txt");
    }

    @Override
    public FileSchema read(List<Entry> files) {
        FileSchema schema = files.size() == 1 ? infer(files) : SchemaReader.attempt(() -> infer(files));
        if (schema != null) {
            return schema;
        }
        List<Entry> readable = files.stream()
                .filter(file -> SchemaReader.attempt(() -> infer(List.of(file))) != null)
                .toList();
        return infer(readable.isEmpty() ? files.subList(0, 1) : readable);
    }

    private FileSchema infer(List<Entry> files) {
        Warnings warnings = new Warnings();
        InferredSchema schema = sniffer.infer(files, sampling.isOver(), warnings);
        if (!schema.isCertain()) {
            sampling.reliedOn(schema.format());
        }
        return new FileSchema(schema.columns(), schema.format(), Set.of(), warnings.messages());
    }
}
