package dev.tarn.storage.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.projection.Entry;
import dev.tarn.storage.text.csv.CsvFormat;
import dev.tarn.storage.text.hive.HiveTextFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TableTextTest extends TextFixture {
    private static final List<Column> COLUMNS = columns("id INTEGER", "name VARCHAR");
    private static final CsvFormat CSV = CsvFormat.of(',', Map.of());

    @Test
    void hiveTextPadsShortRowsAndKnowsNoQuotes() {
        assertThat(scan(HiveTextFormat.of(Map.of()), COLUMNS, file("1\1\"a\n2\n\\N\1\\N\n\1\n3\1b\1more\n\n")))
                .containsExactly(
                        row("1", "\"a"),
                        row("2", null),
                        row(null, null),
                        row(null, ""),
                        row("3", "b"),
                        row(null, null));
        assertThat(warnings.messages()).isEmpty();
    }

    @Test
    void hiveTextHonoursItsEscapeAndNullText() {
        HiveTextFormat format =
                HiveTextFormat.of(Map.of("field.delim", "|", "escape.delim", "\\", "serialization.null.format", "-"));
        assertThat(scan(format, COLUMNS, file("1|a\\|b\\\\|x\n-|-\n2|\\-\n3|c\\\n")))
                .containsExactly(row("1", "a|b\\"), row(null, null), row("2", "-"), row("3", "c\\"));
    }

    @Test
    void aFirstRecordWithOnlySomeOfTheNamesIsDataWithAWarning() {
        assertThat(scan(
                        CSV,
                        columns("name VARCHAR", "town VARCHAR"),
                        file("name,city\nann,Oslo\n"),
                        file("bob,Rome\n")))
                .containsExactly(row("name", "city"), row("ann", "Oslo"), row("bob", "Rome"));
        assertThat(warnings.messages())
                .singleElement()
                .asString()
                .contains("1 file", "f1.csv, line 1", "skip.header.line.count");
    }

    @Test
    void badFieldsAreNullWithOneWarning() {
        Entry first = file("1,a\nx,b\n1e99,c\n");
        Entry second = file("-,d\n");
        assertThat(scan(HiveTextFormat.of(Map.of("field.delim", ",")), COLUMNS, second, first))
                .containsExactly(row(null, "d"), row("1", "a"), row(null, "b"), row(null, "c"));
        assertThat(warnings.messages())
                .singleElement()
                .asString()
                .contains("3 fields", "f1.csv, line 2, column id: 'x'");
    }

    @Test
    void headerAndFooterLinesAreSkippedInAnyBlocks() {
        Map<String, String> properties =
                Map.of("field.delim", ",", "skip.header.line.count", "2", "skip.footer.line.count", "2");
        Entry file = file("\uFEFFtitle \"\r\n\r\n1,a\r\n2,b\r3,c\r\ntotal,\"\r\nend");
        Entry tooShort = file("a\nb\nc\n");
        for (blockBytes = 1; blockBytes < 50; blockBytes++) {
            for (TextFormat format : List.of(HiveTextFormat.of(properties), CsvFormat.of(',', properties))) {
                assertThat(scan(format, COLUMNS, file, tooShort))
                        .containsExactly(row("1", "a"), row("2", "b"), row("3", "c"));
            }
        }
    }

    @Test
    void aHeaderMatchesColumnsByName() {
        assertThat(scan(
                        CSV,
                        COLUMNS,
                        file("\uFEFFName, ID\nann,1\n"),
                        file("2,bob\n,\n"),
                        file("id\n3\n"),
                        file("x,id,name\n0,4,d")))
                .containsExactly(row("1", "ann"), row("2", "bob"), row(null, null), row("3", null), row("4", "d"));
    }

    @Test
    void declaredCsvIsStrict() {
        assertThatThrownBy(() -> scan(CSV, COLUMNS, file("1,a\n2\n")))
                .hasMessageContaining("line 2: the row has 1 field and not 2");
        assertThatThrownBy(() -> scan(CSV, COLUMNS, file("1,a\n\u001b[2J,b\n")))
                .hasMessageContaining("line 2, column id: '\\x1b[2J'");
    }

    @Test
    void anotherEncodingMustBeDeclared() {
        Entry file = file(".txt", "1,a\n2,Zoë\n".getBytes(ISO_8859_1));
        assertThatThrownBy(() -> scan(CSV, COLUMNS, file))
                .hasMessageContainingAll("line 2, column name", "serialization.encoding");
        assertThat(scan(CsvFormat.of(',', Map.of("serialization.encoding", "ISO-8859-1")), COLUMNS, file))
                .containsExactly(row("1", "a"), row("2", "Zoë"));
    }

    @Test
    void badPropertiesAreNamed() {
        for (String property : List.of(
                "field.delim", "escape.delim", "line.delim", "skip.footer.line.count", "serialization.encoding")) {
            assertThatThrownBy(() -> HiveTextFormat.of(Map.of(property, "||"))).hasMessageContaining(property);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD", "BZIP2"})
    void readsEveryMemberOfACompressedFileAndNoTruncatedOne(TextCompression codec) throws IOException {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        int lastStart = 0;
        for (String part : List.of("1,a\n2,", "b\n3,c\n")) {
            lastStart = members.size();
            try (OutputStream out = codec.compress(members)) {
                out.write(part.getBytes(UTF_8));
            }
        }
        byte[] bytes = members.toByteArray();
        blockBytes = 5;
        assertThat(scan(CSV, COLUMNS, file(codec.extension(), bytes)))
                .containsExactly(row("1", "a"), row("2", "b"), row("3", "c"));
        for (int length = 1; length < bytes.length; length++) {
            if (length != lastStart) {
                Entry cut = file(codec.extension(), Arrays.copyOf(bytes, length));
                assertThatThrownBy(() -> scan(CSV, COLUMNS, cut), "%d bytes", length)
                        .isInstanceOf(TarnException.class)
                        .hasMessageContainingAll(cut.name(), "truncated or corrupt");
            }
        }
    }
}
