package dev.tarn.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ScriptsTest {
    @Test
    void eachStatementIsSplitByItsOwnLexicon() {
        String definition =
                "CREATE TABLE t (a INT) # it's; a comment\n STORED AS CSV LOCATION '\\';' COMMENT \"\\\";\"";
        String query = "/*+ a=b */ SELECT '\\', \";\" /* ; */ FROM `;`";
        String view = "CREATE VIEW v AS SELECT '\\'";
        String script = "\uFEFF-- first;\r\n" + definition + ";; # it's over\n  " + query + ";" + view + "; /* ; */";

        assertThat(Scripts.split(script))
                .containsExactly(
                        new SqlText(definition, 2, 1),
                        new SqlText(query, 4, 3),
                        new SqlText(view, 4, 4 + query.length()));
    }

    @Test
    void errorsArePlacedInTheScript() {
        List<SqlText> statements = Scripts.split("SELECT 1;\nSELECT 2; SELECT +;\nSELECT\n  'a; SELECT 3;");

        assertThat(statements).hasSize(4);
        assertThatThrownBy(() -> Parser.parse(statements.get(2))).hasMessageContaining("line 2, column 19");
        assertThatThrownBy(() -> Parser.parse(statements.get(3))).hasMessageContaining("line 4, column 3");
    }

    @Test
    @Timeout(10)
    void aStatementIsReadyAtItsSemicolon() throws IOException {
        try (PipedWriter writer = new PipedWriter();
                PipedReader reader = new PipedReader(writer)) {
            Scripts scripts = new Scripts(reader);
            writer.write("SELECT 1;");
            assertThat(scripts.next()).isEqualTo(SqlText.of("SELECT 1"));
        }
    }
}
