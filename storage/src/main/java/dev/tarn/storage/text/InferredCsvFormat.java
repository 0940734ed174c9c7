package dev.tarn.storage.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.projection.Entry;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.text.DateSpelling.Order;
import dev.tarn.storage.text.FilePlan.Field;
import dev.tarn.storage.text.FilePlan.Mismatch;
import dev.tarn.storage.text.FilePlan.Policy;
import dev.tarn.storage.text.Reading.Style;
import dev.tarn.storage.text.Union.Member;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The format of {@code read_csv}: each file in the layout that was found for it, and each value by inference's rule. */
final class InferredCsvFormat extends TextFormat {
    private final CsvSniffer sniffer;
    private final Union union;
    private final CsvOptions options;
    private final Style style;
    private final Policy policy;

    InferredCsvFormat(CsvSniffer sniffer, Union union, CsvOptions options, Style style) {
        this.sniffer = sniffer;
        this.union = union;
        this.options = options;
        this.style = style;
        this.policy = new Policy(
                options.skipEmptyRows(),
                options.ignoreErrors(),
                "correct the file, describe it with delim, quote, escape or skip, or skip such rows with ignore_errors = true",
                "declare another type, give dateformat or nullstr, or skip such rows with ignore_errors = true");
    }

    @Override
    public String describe() {
        return "CSV";
    }

    @Override
    TextScan.Planner planner(ScanRequest request) {
        return file -> plan(file, request);
    }

    private FilePlan plan(Entry file, ScanRequest request) {
        Profile known = union.profileOf(file);
        Profile profile = known != null ? known : sniffer.profile(file);
        Shape shape = profile.head().shape();
        int[] positions = CsvFormat.positions(request.columns(), union.names(profile.head()));
        List<@Nullable Field> fields = new ArrayList<>();
        for (int column = 0; column < positions.length; column++) {
            int index = positions[column];
            // Which rows ignore_errors skips must not depend on the columns that a query reads.
            boolean matters = index >= 0 && (request.needed().get(column) || options.ignoreErrors());
            fields.add(matters ? field(request.columns().get(column), index, profile, request.zone()) : null);
        }
        return new FilePlan(
                Profiler.framing(options, 0),
                shape,
                new FieldText(shape.dialect(), options.nullTexts()),
                fields,
                policy);
    }

    private Field field(Column column, int index, Profile profile, ZoneId zone) {
        Type type = column.type();
        if (type.kind() == Kind.VARCHAR) {
            return new Field(index, null, Mismatch.FAILS, false);
        }
        Member member = union.find(column.name());
        Order order = member == null ? Order.UNKNOWN : member.evidence().order();
        if (member != null && member.declared() == null && member.type().equals(type)) {
            Reading reading = member.evidence().reading();
            if (reading != null) {
                int given = options.decimalSeparator();
                int mark = given != Dialect.NONE
                        ? given
                        : profile.columns().get(index).mark();
                return new Field(
                        index,
                        reading.parser(style.with(mark, order)),
                        Mismatch.DISPROVES_TYPE,
                        profile.head().quotesAll());
            }
        }
        return new Field(
                index,
                declared(
                        type,
                        style.with(style.mark(), order),
                        profile.head().shape().dialect(),
                        zone),
                options.ignoreErrors() ? Mismatch.SKIPS_ROW : Mismatch.FAILS,
                true);
    }

    /** A declared type reads what a cast does without rounding, and the file's own way of writing dates and decimals. */
    private static @Nullable ValueParser declared(Type type, Style style, Dialect dialect, ZoneId zone) {
        ValueParser cast = DeclaredFields.parser(type, zone);
        if (cast == null) {
            return null;
        }
        StrptimePattern timestamps = style.timestampPattern();
        return switch (type.kind()) {
            case REAL, DOUBLE, DECIMAL -> {
                boolean mayHaveComma = style.mark() == Dialect.NONE && dialect.delimiter() == ';';
                ValueParser number = style.mark() == ','
                        ? withComma(type, zone)
                        : mayHaveComma ? either(cast, withComma(type, zone)) : cast;
                yield type.kind() == Kind.DECIMAL ? unrounded(number, type.scale()) : number;
            }
            case DATE ->
                either((style.datePattern() == null ? Reading.DATE : Reading.DATE_BY_PATTERN).parser(style), cast);
            case TIMESTAMP ->
                either((timestamps == null ? Reading.TIMESTAMP : Reading.TIMESTAMP_BY_PATTERN).parser(style), cast);
            case TIMESTAMP_TZ -> {
                boolean byPattern = timestamps != null && timestamps.hasOffset();
                yield either((byPattern ? Reading.TIMESTAMP_BY_PATTERN : Reading.TIMESTAMP_TZ).parser(style), cast);
            }
            default -> cast;
        };
    }

    private static ValueParser withComma(Type type, ZoneId zone) {
        return (address, length, target, row) -> {
            Object value = ValueText.parse(type, NumberSpelling.withPoint(address, length, ','), zone);
            target.set(row, value);
            return value != null;
        };
    }

    /** Declines a number with more decimals than the scale, which a cast would round. Only a long one is looked into. */
    private static ValueParser unrounded(ValueParser parser, int scale) {
        return (address, length, target, row) -> parser.parse(address, length, target, row)
                && (endsWithin(address, length, scale) || decimalsOf(address, length) <= scale);
    }

    /** Whether a number has no exponent, and no more than so many characters after its point or comma. */
    private static boolean endsWithin(long address, int length, int decimals) {
        for (int at = 0; at < length; at++) {
            byte next = Memory.getByte(address + at);
            if (next == 'e' || next == 'E' || ((next == '.' || next == ',') && length - at - 1 > decimals)) {
                return false;
            }
        }
        return true;
    }

    private static int decimalsOf(long address, int length) {
        String number = new String(Memory.toArray(address, length), ISO_8859_1).trim();
        return new BigDecimal(number.replace(',', '.')).stripTrailingZeros().scale();
    }

    private static ValueParser either(ValueParser first, ValueParser second) {
        return (address, length, target, row) ->
                first.parse(address, length, target, row) || second.parse(address, length, target, row);
    }
}
