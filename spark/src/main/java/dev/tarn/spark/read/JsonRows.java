package dev.tarn.spark.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.storage.text.Excerpts;
import dev.tarn.storage.text.TextProperties;
import dev.tarn.storage.text.json.JsonSerde;
import dev.tarn.storage.text.json.SerdeRules;
import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.json.JacksonParser;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.List$;
import scala.collection.immutable.Map$;

/** Lines of JSON objects. Spark's parser builds the rows, from {@link DeclaredTokens}. */
final class JsonRows implements Rows<InternalRow> {
    private final Lines lines;
    private final SerdeRules rules;
    private final DeclaredTokens.Place root;
    private final JacksonParser parser;
    private final boolean ignoresMalformed;
    private final boolean ignoresMisfits;
    private final InternalRow nulls;
    private byte[] line = new byte[0];
    private int at;

    JsonRows(Reading reading, boolean openX, Lines lines, Scalars scalars) {
        Type record = Type.struct(reading.wantedColumns());
        this.lines = lines;
        this.rules = SerdeRules.of(openX, reading.properties());
        this.root = DeclaredTokens.Place.of("", record, rules, reading.zone(), scalars);
        StructType schema = SparkTypes.schemaOf(withTimesAsNumbers(record).children());
        this.parser = new JacksonParser(
                schema, new JSONOptions(Map$.MODULE$.<String, String>empty(), "UTC", ""), false, List$.MODULE$.empty());
        this.ignoresMalformed = reading.flag(JsonSerde.IGNORE_MALFORMED);
        this.ignoresMisfits = reading.flag(TextProperties.NULL_FOR_INVALID);
        this.nulls = new GenericInternalRow(schema.size());
    }

    @Override
    public @Nullable InternalRow next() throws IOException {
        if (!findRecord()) {
            return null;
        }
        try (JsonParser json = rules.syntax().createParser(line, at, line.length - at)) {
            JsonToken first = json.nextToken();
            if (first == JsonToken.VALUE_NULL) {
                at += "null".length();
                return nulls;
            }
            // Jackson takes a zero byte for a sign of UTF-16, and then counts no bytes.
            if (first != JsonToken.START_OBJECT || json.currentLocation().getByteOffset() < 0) {
                return malformed("the record is not an object");
            }
            InternalRow row = read(new DeclaredTokens(json, root, rules));
            at += (int) json.currentLocation().getByteOffset();
            return row;
        } catch (StreamConstraintsException e) {
            throw lines.malformed("the JSON is nested too deeply, or has a value that is too long");
        } catch (JsonProcessingException e) {
            return malformed("malformed JSON. " + Excerpts.plain(e.getOriginalMessage()));
        }
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    /** A line may hold several, with or without commas between them. */
    private boolean findRecord() {
        while (true) {
            while (at < line.length && (line[at] == ' ' || line[at] == '\t' || line[at] == ',')) {
                at++;
            }
            if (at < line.length) {
                return true;
            }
            byte[] next = lines.next();
            if (next == null) {
                return false;
            }
            line = next;
            at = 0;
        }
    }

    private InternalRow read(DeclaredTokens tokens) throws IOException {
        InternalRow row = parser.parse(tokens, (factory, same) -> same, same -> UTF8String.EMPTY_UTF8)
                .head();
        tokens.checkSyntax();
        if (tokens.repeatedKey() != null && !ignoresMalformed) {
            throw lines.malformed("an object has the key " + Excerpts.of(tokens.repeatedKey()) + " twice");
        }
        if (tokens.misfit() != null && !ignoresMisfits) {
            throw lines.malformed(tokens.misfit());
        }
        return row;
    }

    private InternalRow malformed(String problem) {
        if (!ignoresMalformed) {
            throw lines.malformed(problem + "; under Spark a JSON table needs an object a line");
        }
        at = line.length;
        return nulls;
    }

    /** Spark holds them as these numbers, and would not read them from numbers. */
    private static Type withTimesAsNumbers(Type type) {
        return switch (type.kind()) {
            case DATE -> Type.INTEGER;
            case TIMESTAMP, TIMESTAMP_TZ -> Type.BIGINT;
            default ->
                type.withChildTypes(Column.types(type.children()).stream()
                        .map(JsonRows::withTimesAsNumbers)
                        .toList());
        };
    }
}
