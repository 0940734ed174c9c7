package dev.tarn.storage.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.Cancellation;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.projection.Entry;
import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.text.csv.CsvFormat;
import dev.tarn.storage.text.csv.OpenCsvFormat;
import dev.tarn.storage.text.hive.HiveTextFormat;
import dev.tarn.storage.text.infer.Survey;
import dev.tarn.storage.text.infer.Tasks;
import dev.tarn.storage.text.json.JsonOptions;
import dev.tarn.storage.text.json.JsonSerde;
import dev.tarn.storage.text.json.JsonSniffer;
import dev.tarn.storage.text.regex.RegexFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Seeded properties of every text format: blocks change nothing, and damage gives an answer or a clear error. */
class TextPropertyTest extends TextFixture {
    private static final List<Column> COLUMNS = List.of(
            new Column("id", Type.BIGINT),
            new Column("s", Type.VARCHAR),
            new Column("n", Type.array(Type.map(Type.VARCHAR, Type.DOUBLE))));
    private static final List<Column> FLAT = COLUMNS.subList(0, 2);
    private static final String RECORD =
            "{\"id\":1,\"s\":\"a\\\"}\\u00e9\",\"n\":[{\"k\":1.5e3},null],\"x\":{\"y\":[true]}}";
    private static final String LINES = (RECORD + "\n").repeat(3);
    private static final String ARRAY = "[" + RECORD + ",\n" + RECORD.replace(",\"", ",\n \"") + "]";
    private static final String CSV = "id,s\n1,\"a,\"\"b\"\n2,31.12.2024\r\n3,\n";
    private static final byte[] STRUCTURE = "\"\\{}[],:\n\r 0-.e\1\2\3".getBytes(UTF_8);

    @Test
    void jsonReadsAsItWasWrittenInEveryLayoutAndBlockSize() {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            List<List<String>> expected = new ArrayList<>();
            List<String> records = new ArrayList<>();
            String space = List.of("", " ", "\n", "\r\n\t").get(seed % 4);
            for (int id = random.nextInt(12); id >= 0; id--) {
                String value = value(random, 3);
                expected.add(row("" + id, "[" + value.replace("~", "") + "]"));
                records.add(("{~\"x\":" + value(random, 2) + ",~\"s\":[" + value + "],\"id\"~:" + id + "~}")
                        .replace("~", space));
            }
            String array = "[" + space + String.join(space + "," + space, records) + "]";
            Entry values = file(String.join(seed % 3 == 0 ? "" : "\n", records));
            blockBytes = 1 + random.nextInt(seed % 2 == 0 ? 8 : 200);
            batchRows = 1 + random.nextInt(5);

            assertThat(scan(serde(JsonSerde.UNDECLARED), FLAT, values))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
            assertThat(scan(serde(JsonSerde.UNDECLARED), FLAT, file(array)))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
            assertThat(scan(serde(JsonSerde.CLOUDTRAIL), FLAT, file("\uFEFF{\"Records\"" + space + ":" + array + "}")))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
        }
    }

    @Test
    void damagedJsonGivesAnAnswerOrAnError() {
        FileFormat tolerant = JsonSerde.OPENX.readFormat(
                Map.of("ignore.malformed.json", "true", "use.null.for.invalid.data", "true"));
        mutate(LINES, file -> scan(serde(JsonSerde.HIVE), COLUMNS, file));
        mutate(LINES, file -> scan(tolerant, COLUMNS, file));
        mutate("{\"Records\":" + ARRAY + "}", file -> scan(serde(JsonSerde.CLOUDTRAIL), COLUMNS, file));
        mutate(ARRAY, file -> readJson(file, false));
        mutate(LINES, file -> readJson(file, false));
        mutate(LINES, file -> readJson(file, true));
    }

    @Test
    void theShortcutForPlainMembersAgreesWithJackson() {
        Random random = new Random(1);
        String alphabet = "0011-..e\"\"\\ \t,}é";
        List<String> words = List.of("true", "false", "null", "fals", "nul", "1".repeat(24));
        StringBuilder expected = new StringBuilder();
        StringBuilder spaced = new StringBuilder();
        for (int i = 0; i < 20_000; i++) {
            StringBuilder value = new StringBuilder(i % 4 == 0 ? words.get(random.nextInt(words.size())) : "");
            random.ints(random.nextInt(5), 0, alphabet.length()).forEach(at -> value.append(alphabet.charAt(at)));
            expected.append("{\"id\":1, \"s\": ").append(value).append("}\n");
            spaced.append("{\"id\" :1, \"s\" : ").append(value).append("}\n");
        }
        FileFormat format = JsonSerde.HIVE.readFormat(Map.of("ignore.malformed.json", "true"));

        assertThat(scan(format, FLAT, file(expected.toString())))
                .isEqualTo(scan(format, FLAT, file(spaced.toString())));
    }

    @Test
    void damagedDelimitedTextGivesAnAnswerOrAnError() {
        mutate(CSV, file -> scan(infer(options(), false, file), file));
        mutate(CSV, file -> scan(CsvFormat.of(',', Map.of()), FLAT, file));
        mutate(CSV, file -> scan(new OpenCsvFormat(Map.of("skip.header.line.count", "1")), FLAT, file));
        mutate(CSV, file -> scan(new RegexFormat(Map.of("input.regex", "([^,]*),(.*)")), FLAT, file));
        mutate(
                "1\1a\\\1\1k\0041.5\3l\2\\N\n2\n",
                file -> scan(HiveTextFormat.of(Map.of("escape.delim", "\\")), COLUMNS, file));
    }

    private static FileFormat serde(JsonSerde serde) {
        return serde.readFormat(Map.of());
    }

    private List<List<String>> readJson(Entry file, boolean ignoreErrors) {
        Survey survey = new Survey(FILES, MemoryBudget.unlimited(), new Cancellation(), Tasks.IN_TURN);
        JsonOptions options = JsonOptions.of(Map.of("ignore_errors", ignoreErrors), name -> Type.VARCHAR);
        return scan(new JsonSniffer(survey, options).infer(List.of(file), false, warnings), file);
    }

    /** Whether a damaged file can be read, and its rows, must not depend on the blocks. */
    private void mutate(String sound, Function<Entry, List<List<String>>> read) {
        assertThat(read.apply(file(sound))).isNotEmpty();
        for (int seed = 0; seed < Integer.getInteger("mutations", 120); seed++) {
            Random random = new Random(seed);
            byte[] bytes = sound.getBytes(UTF_8);
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                bytes[random.nextInt(bytes.length)] = random.nextInt(5) == 0
                        ? (byte) random.nextInt(256)
                        : STRUCTURE[random.nextInt(STRUCTURE.length)];
            }
            Entry file = file(".txt", seed % 5 == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
            blockBytes = 4096;
            Object whole = outcome(read, file);
            blockBytes = 1 + random.nextInt(40);
            assertThat(outcome(read, file)).as("seed %d of %s", seed, sound).isEqualTo(whole);
        }
    }

    private static Object outcome(Function<Entry, List<List<String>>> read, Entry file) {
        try {
            return read.apply(file);
        } catch (TarnException failure) {
            assertThat(failure).isNotInstanceOf(InferredTypeException.class).hasMessageContaining(file.name());
            assertThat(failure.getMessage()).doesNotContainPattern("\\p{Cc}|Feature|Source:");
            return "an error";
        }
    }

    /** JSON with a tilde wherever white space may go. */
    private static String value(Random random, int depth) {
        int kind = random.nextInt(depth == 0 ? 2 : 4);
        if (kind < 2) {
            List<String> scalars = kind == 0
                    ? List.of("null", "true", "-0.50", "1E+2")
                    : List.of("\"\"", "\"}\\n{\"", "\"\\\\\"", "\"é\\\"],\"");
            return scalars.get(random.nextInt(scalars.size()));
        }
        return IntStream.range(0, random.nextInt(3))
                .mapToObj(i -> (kind == 2 ? "" : "\"K" + i + "\":~") + value(random, depth - 1))
                .collect(Collectors.joining("~,~", kind == 2 ? "[~" : "{~", kind == 2 ? "~]" : "~}"));
    }
}
