package dev.tarn.projection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveNamesTest {
    @ParameterizedTest
    @CsvSource({
        "a/b, p=a%2Fb",
        "a b+東京, p=a b+東京",
        "10:30, p=10%3A30",
        "'', p=",
        ", p=__HIVE_DEFAULT_PARTITION__",
        "NULL, p=%4EULL",
        "__HIVE_DEFAULT_PARTITION__, p=%5F_HIVE_DEFAULT_PARTITION__"
    })
    void escapesAsHiveDoes(String text, String name) {
        assertThat(HiveNames.folderName("p", text)).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({"p=Z%C3%bcrich, Zürich", "p=50%, 50%", "p=%zz%4, %zz%4", "p=a=b, a=b", "p=%FC, %FC", "p=NULL, NULL"})
    void readsWhatOthersWrite(String name, String text) {
        assertThat(HiveNames.text(name)).isEqualTo(text);
    }

    @Test
    void everyTextReadsBackFromAVisibleFolder() {
        List<String> pieces = List.of(
                "%", "2F", "/", "=", "NULL", "__HIVE_DEFAULT_PARTITION__", "_$folder$", ".", "\0", "é", "😀", " ");
        Random random = new Random(5);
        for (int i = 0; i < 2000; i++) {
            StringBuilder text = new StringBuilder();
            for (int j = random.nextInt(4); j > 0; j--) {
                text.append(Filters.pick(random, pieces));
            }
            String name = HiveNames.folderName("_k=", text.toString());
            assertThat(name).doesNotContain("/", "\0");
            assertThat(HiveNames.isHiddenFolder(name)).isFalse();
            assertThat(HiveNames.key(name)).isEqualTo("_k=");
            assertThat(HiveNames.text(name)).isEqualTo(text.toString());
        }
    }

    @Test
    void theLimitCountsBytes() {
        assertThat(HiveNames.folderName("p", "x".repeat(253))).hasSize(255);
        assertThatThrownBy(() -> HiveNames.folderName("p", "é".repeat(127))).hasMessageContaining("255 bytes");
    }

    @Test
    void refusesValuesThatWouldChange() {
        assertThatThrownBy(() -> HiveNames.folderName(new Column("p", Type.BINARY), Bytes.of("a")))
                .hasMessageContaining("would not read back");
        assertThat(HiveNames.parse(Type.decimal(3, 1), "1.55", ZoneOffset.UTC)).isNull();
        assertThat(HiveNames.parse(Type.decimal(3, 1), "1.50", ZoneOffset.UTC)).isEqualTo(15L);
    }
}
