package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.Batch;
import dev.tarn.engine.Result;
import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the SQL of the manual's page on logs, and compares each result with the table that the page shows. */
class LogsPageTest {
    private static final Pattern EXAMPLE = Pattern.compile("```sql\n([^`]*);\n```\n\n((?:\\|.*\n)*)");

    @Test
    void thePageShowsWhatItsQueriesGive() throws IOException {
        String page = Files.readString(Path.of("../docs/logs.md"));
        Matcher example = EXAMPLE.matcher(page);
        int examples = 0;
        try (Session session = Session.open(SessionOptions.defaults()
                .withMount("s3://example-logs", Path.of("../testdata/logs").toRealPath()))) {
            for (; example.find(); examples++) {
                try (Result result = session.execute(example.group(1))) {
                    assertThat(result.isQuery() ? table(result) : "")
                            .as(example.group(1))
                            .isEqualTo(example.group(2));
                    assertThat(result.warnings()).as(example.group(1)).isEmpty();
                }
            }
        }
        assertThat(examples).isEqualTo(page.split("```sql", -1).length - 1);
    }

    private static String table(Result result) {
        List<Column> columns = result.columns();
        StringBuilder table = new StringBuilder("| " + String.join(" | ", Column.names(columns)) + " |\n");
        table.append("|---".repeat(columns.size())).append("|\n");
        for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
            for (int row = 0; row < batch.rowCount(); row++) {
                for (int i = 0; i < columns.size(); i++) {
                    String value = ValueText.format(
                            columns.get(i).type(), batch.column(i).get(row), result.zone());
                    table.append("| ").append(value).append(' ');
                }
                table.append("|\n");
            }
        }
        return table.toString();
    }
}
