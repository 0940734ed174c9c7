package dev.tarn.storage.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.type.Column;
import dev.tarn.projection.Entry;
import dev.tarn.storage.text.infer.InferredSchema;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvSnifferTest extends TextFixture {
    @Test
    void namesASeparatorAtTheEndOfLines() {
        assertThat(read("a,b,\n1,x,\n")).isEqualTo("[a BIGINT, b VARCHAR, column2 VARCHAR] [[1, x, null]]");
        assertThat(warnings.messages()).singleElement().asString().contains("ends its lines with a separator");
        assertThatThrownBy(() -> read("a,b\n1,x,\n2,y,\n"))
                .hasMessageContaining("line 2")
                .hasMessageContaining("ends with a separator");
    }

    @Test
    void namesNumbersThatMayBeSerialDates() {
        read("zip,Order Date,day,updated_at,update\n45296,45296,5,45296.25,45296\n45339,45339,17,45339.5,45339\n");

        assertThat(warnings.messages())
                .satisfiesExactly(
                        date -> assertThat(date).contains("'Order Date'", "serial dates"),
                        time -> assertThat(time).contains("'updated_at'"));
    }

    @Test
    void namesWhatKeepsAFileFromReadingLikeACleanOne() {
        infer(options(), false, file("id, day\n1, 5 Jan 2024\n2, 17 Feb 2024\n"));

        assertThat(String.join("\n", warnings.messages()))
                .contains("a space after each separator", "'5 Jan 2024'", "dateformat");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,amount\nZoë,1.5\nAnn,20.25",
                "\uFEFFname,amount\r\nZoë,1.5\nAnn,20.25\r",
                "name;amount\nZoë;1,5\nAnn;20,25\n",
                "name\tamount\nZoë\t1.5\nAnn\t20.25\n",
                "name|amount\nZoë|1.5\nAnn|20.25\n",
                "sep=:\nname:amount\nZoë:1.5\nAnn:20.25\n",
                "\"name\";\"amount\"\n\"Zoë\";\"1,5\"\n\"Ann\";\"20,25\"\n",
                "Sales report,\n,\n name , amount\nZoë,1.5\n\nAnn,20.25\n,\n",
                "\n\nSales, by name, 2024\nExported today\n\nname;amount\nZoë;1,5\n  \nAnn;20,25\n\n\n",
                "Sales, by name, 2024\nname,amount\nZoë, 1.5\nAnn, 20.25 \n"
            })
    void readsLikeTheCleanFile(String text) {
        assertThat(read(text)).isEqualTo("[name VARCHAR, amount DOUBLE] [[Zoë, 1.5], [Ann, 20.25]]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    1 & -9223372036854775808 & 9223372036854775807 | BIGINT        | 1 & -9223372036854775808 & 9223372036854775807
                    1 & 9223372036854775808                        | DECIMAL(38,0) | 1 & 9223372036854775808
                    1 & 1.6 & -2e3 & .5 & NaN                      | DOUBLE        | 1.0 & 1.6 & -2000.0 & 0.5 & NaN
                    0.30000000000000004 & 1e-300 & 0.1000000000000000000000 | DOUBLE | 0.30000000000000004 & 1.0E-300 & 0.1
                    0.12345678901234567 & 1                        | DECIMAL(38,17) | 0.12345678901234567 & 1.00000000000000000
                    9007199254740993 & 0.5                         | DECIMAL(38,1) | 9007199254740993.0 & 0.5
                    1 & 1e999                                      | VARCHAR       | 1 & 1e999
                    1 & 007                                        | VARCHAR       | 1 & 007
                    1.5 & 00.5                                     | VARCHAR       | 1.5 & 00.5
                    +4930123 & 1                                   | VARCHAR       | +4930123 & 1
                    1,5 & 2.5                                      | VARCHAR       | 1,5 & 2.5
                    Nan & inf                                      | VARCHAR       | Nan & inf
                    F & T                                          | VARCHAR       | F & T
                    TRUE & false                                   | BOOLEAN       | true & false
                    1 & ""                                         | VARCHAR       | '1 & '
                    2024-12-31 & 2024/1/2                          | DATE          | 2024-12-31 & 2024-01-02
                    01.02.2025 & 31.12.2024                        | DATE          | 2025-02-01 & 2024-12-31
                    1/2/2025 & 12/31/2024                          | DATE          | 2025-01-02 & 2024-12-31
                    31/12/2024 & 12/31/2024                        | VARCHAR       | 31/12/2024 & 12/31/2024
                    2024-02-29 & 2023-02-29                        | VARCHAR       | 2024-02-29 & 2023-02-29
                    2024-01-05 & 2024-01-05T10:00:00.250000000     | TIMESTAMP     | 2024-01-05 00:00:00 & 2024-01-05 10:00:00.25
                    12/31/2024 12:05 AM & 1/2/2025 1:05:09 pm      | TIMESTAMP     | 2024-12-31 00:05:00 & 2025-01-02 13:05:09
                    2024-01-05 10:00:00.1234567                    | VARCHAR       | 2024-01-05 10:00:00.1234567
                    2024-01-05T10:00Z & 2024-01-05 10:00:00-01:30  | TIMESTAMP WITH TIME ZONE | 2024-01-05 10:00:00+00:00 & 2024-01-05 11:30:00+00:00
                    9:30:00 & 23:59:59.5                           | TIME          | 09:30:00 & 23:59:59.5
                    """)
    void infersTheNarrowestTypeThatLosesNothing(String values, String type, String expected) {
        Entry file = file("id;x\n1;" + values.replace(" & ", "\n1;") + "\n");
        InferredSchema schema = infer(options(), false, file);
        assertThat(schema.columns().get(1)).hasToString("x " + type);
        assertThat(scan(schema, file).stream().map(row -> row.get(1) + "").collect(Collectors.joining(" & ")))
                .isEqualTo(expected);
    }

    @Test
    void theFirstRowIsDataIfItFitsTypedColumns() {
        assertThat(read("1.5,a\n2,b\n")).isEqualTo("[column0 DOUBLE, column1 VARCHAR] [[1.5, a], [2.0, b]]");
        assertThat(read("1,\n2,b\n")).isEqualTo("[column0 BIGINT, column1 VARCHAR] [[1, null], [2, b]]");
        assertThat(read("1,5;2,5\n3,5;4\n")).isEqualTo("[column0 DOUBLE, column1 DOUBLE] [[1.5, 2.5], [3.5, 4.0]]");
        assertThat(read("a,A,\nx,y,z\n")).isEqualTo("[a VARCHAR, A_1 VARCHAR, column2 VARCHAR] [[x, y, z]]");
        assertThat(read("a,b\n")).isEqualTo("[a VARCHAR, b VARCHAR] []");
        assertThat(read("1,2\n3,4\n", "header", true)).isEqualTo("[1 BIGINT, 2 BIGINT] [[3, 4]]");
        assertThat(read("a\nb\n", "header", false)).isEqualTo("[column0 VARCHAR] [[a], [b]]");
        assertThat(read("")).isEqualTo("[column0 VARCHAR] []");
        assertThat(warnings.messages()).isEmpty();
    }

    @Test
    void oneColumnKeepsItsPunctuationAndItsNulls() {
        assertThat(read("name\nann\n\nb;c\n#'\n\n\n")).isEqualTo("[name VARCHAR] [[ann], [null], [b;c], [#']]");
        assertThat(read("name\nb|c\n")).isEqualTo("[name VARCHAR] [[b|c]]");
    }

    @Test
    void whatIsSkippedIsCounted() {
        assertThat(read("Cities\nname,city\n,\nann,Rome\n,,\n")).endsWith(" [[ann, Rome]]");
        assertThat(read("a,b\n1,2\n3,4,5\n6,7\n", "ignore_errors", true)).endsWith(" [[1, 2], [6, 7]]");
        assertThat(warnings.messages())
                .satisfiesExactly(
                        titles -> assertThat(titles).contains("1 title line", "f1.csv"),
                        empty -> assertThat(empty).contains("2 rows of only separators", "f1.csv, line 3"),
                        ragged -> assertThat(ragged).contains("1 bad row", "f2.csv, line 3"));
        assertThat(read("a,b\n,\n1,2\n", "skip_empty_rows", false)).endsWith(" [[null, null], [1, 2]]");
    }

    @Test
    void aRaggedRowIsAnErrorAndNeverATitle() {
        assertThatThrownBy(() -> read("a,b\n1,2\n3,4\n5,6,7\n"))
                .hasMessageContainingAll("f1.csv, line 4", "ignore_errors");
        assertThatThrownBy(() -> read("a,b\n1,2\n3,4,5\n6,7,8\n9,9,9\n")).hasMessageContaining("line 3");
        assertThatThrownBy(() -> read("a;b\nx;y;z\nu;v;w\n")).hasMessageContaining("line 2");
    }

    @Test
    void aQuotedNothingIsAMissingNumberOnlyWhereEverythingIsQuoted() {
        assertThat(read("\"a\",\"b\"\n\"1\",\"\"\n\"\",\"x\"\n")).isEqualTo("[a BIGINT, b VARCHAR] [[1, ], [null, x]]");
        assertThat(read("a,b\n1,\"\"\n2,3\n")).isEqualTo("[a BIGINT, b VARCHAR] [[1, ], [2, 3]]");
        assertThat(read("a, b\n1, \n2, 3\n")).isEqualTo("[a BIGINT, b BIGINT] [[1, null], [2, 3]]");
    }

    @Test
    void aFewValuesThatMakeTextOfAColumnAreNamed() {
        assertThat(read("zip,n,s\n10001,n/a,1\n10002,2,x\n00501,3,y\n"))
                .startsWith("[zip VARCHAR, n VARCHAR, s VARCHAR]");
        assertThat(warnings.messages()).singleElement().asString().contains("'n'", "'n/a'", "nullstr");
    }

    @Test
    void formattedNumbersStayTextWithAWarning() {
        assertThat(read("a;b;ip\n1.234,5;$3;10.100.200.100\n")).startsWith("[a VARCHAR, b VARCHAR, ip VARCHAR]");
        assertThat(warnings.messages()).hasSize(2).allMatch(warning -> warning.contains("replace"));
    }

    @Test
    void doubtsAreNotGuessed() {
        assertThat(read("id,day\n1,01/02/2024\n")).isEqualTo("[id BIGINT, day VARCHAR] [[1, 01/02/2024]]");
        assertThat(read("price;count\n1,5;1.234\n")).isEqualTo("[price DOUBLE, count VARCHAR] [[1.5, 1.234]]");
        assertThat(read("id,total\n1,\"1,234\"\n")).isEqualTo("[id BIGINT, total VARCHAR] [[1, 1,234]]");
        assertThat(warnings.messages())
                .satisfiesExactly(
                        day -> assertThat(day).contains("'day'", "dateformat"),
                        count -> assertThat(count).contains("'count'", "decimal_separator"),
                        total -> assertThat(total).contains("'total'", "decimal_separator"));
    }

    @Test
    void optionsDescribeTheFile() {
        assertThat(read(
                        "d,t\n01/02/2024,5 Jan 24 1:05 PM\n",
                        "dateformat",
                        "%m/%d/%Y",
                        "timestampformat",
                        "%-d %b %y %I:%M %p"))
                .isEqualTo("[d DATE, t TIMESTAMP] [[2024-01-02, 2024-01-05 13:05:00]]");
        assertThat(read("d,n\n20240102,7\n", "dateformat", "%Y%m%d")).isEqualTo("[d DATE, n BIGINT] [[2024-01-02, 7]]");
        assertThat(read("\"open\nx\na:b\n'1:2':\"\n", "skip", 2L, "sep", ":", "quote", "'"))
                .isEqualTo("[a VARCHAR, b VARCHAR] [[1:2, \"]]");
        assertThat(read("a\tb\n1,5\tNA\nNA\t\"NA\"\n", "decimal_separator", ",", "nullstr", "NA"))
                .isEqualTo("[a DOUBLE, b VARCHAR] [[1.5, null], [null, NA]]");
        assertThat(read("1,2\n", "all_varchar", true)).isEqualTo("[column0 VARCHAR, column1 VARCHAR] [[1, 2]]");
        assertThat(read(
                        "a;b;c\n007;1,5;31.12.2024\n",
                        "types",
                        Map.of("A", "INTEGER", "b", "DECIMAL", "c", "TIMESTAMP")))
                .isEqualTo("[a INTEGER, b DECIMAL(9,2), c TIMESTAMP] [[7, 1.50, 2024-12-31 00:00:00]]");
        assertThat(read("a\n1\n", "columns", Map.of("n", "REAL"))).isEqualTo("[n REAL] [[1.0]]");
    }

    @Test
    void badOptionsAreNamed() {
        assertThatThrownBy(() -> options("headers", true)).hasMessageContaining("no option headers");
        assertThatThrownBy(() -> options("delim", "\"")).hasMessageContaining("delim");
        assertThatThrownBy(() -> options("skip", -1L)).hasMessageContaining("skip");
        assertThatThrownBy(() -> options("dateformat", "dd/MM/yyyy")).hasMessageContaining("dateformat");
        assertThatThrownBy(() -> read("a\n1\n", "types", Map.of("b", "DATE"))).hasMessageContainingAll("types", "'b'");
    }

    @Test
    void ignoreErrorsSkipsTheSameRowsWhateverIsRead() {
        Entry file = file("a,b\n1,x\ny,z\n");
        InferredSchema schema = infer(options("types", List.of("BIGINT"), "ignore_errors", true), false, file);
        assertThat(scan(schema, file)).containsExactly(row("1", "x"));
        assertThat(scan(schema.format(), schema.columns(), new BitSet(), file)).hasSize(1);
    }

    @Test
    void anotherEncodingIsNamedOrAskedFor() {
        for (var charset : List.of(ISO_8859_1, UTF_16)) {
            Entry file = file(".csv", "name,n\nZoë,1\n".getBytes(charset));
            assertThatThrownBy(() -> scan(infer(options(), false, file), file))
                    .hasMessageContainingAll(file.name(), "encoding");
            assertThat(scan(infer(options("encoding", charset.name()), false, file), file))
                    .containsExactly(row("Zoë", "1"));
        }
    }

    @Test
    void filesAreUnitedByName() {
        Entry[] files = {file("id,x\n1,1\n"), file("X;note;ID\n1,5;n;2\n"), file("3,4\n"), file("id,x\n")};
        InferredSchema schema = infer(options(), false, files);
        assertThat(schema.columns()).isEqualTo(columns("id BIGINT", "x DOUBLE", "note VARCHAR"));
        assertThat(scan(schema, files))
                .containsExactly(row("1", "1.0", null), row("2", "1.5", "n"), row("3", "4.0", null));
        assertThat(scan(schema, file("x|id\n7|5\n"))).containsExactly(row("5", "7.0", null));
        assertThatThrownBy(() -> scan(schema, file("id,x\n05,1\n"))).isInstanceOf(InferredTypeException.class);
    }

    @Test
    void aLateValueInALargeFileDisprovesTheSamples() {
        String filler = ("1," + "x".repeat(8000) + "\n").repeat(1100);
        Entry file = file("n,s\n" + filler + "1.6,y\n" + filler);
        BitSet first = new BitSet();
        first.set(0);
        InferredSchema sampled = infer(options(), false, file);
        assertThat(sampled.isCertain()).isFalse();
        assertThatThrownBy(() -> scan(sampled.format(), sampled.columns(), first, file))
                .isInstanceOf(InferredTypeException.class)
                .hasMessageContainingAll("line 1102, column n: '1.6'", "types");

        InferredSchema widened = infer(options(), true, file);
        assertThat(Column.types(widened.columns())).hasToString("[DOUBLE, VARCHAR]");
        assertThat(scan(widened.format(), widened.columns(), first, file))
                .hasSize(2201)
                .contains(row("1.6"));
    }

    private String read(String text, Object... options) {
        Entry file = file(text);
        InferredSchema schema = infer(options(options), false, file);
        return schema.columns() + " " + scan(schema, file);
    }
}
