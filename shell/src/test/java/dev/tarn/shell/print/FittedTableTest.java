package dev.tarn.shell.print;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.text.TextBuffer;
import dev.tarn.core.vector.Batch;
import dev.tarn.engine.Result;
import dev.tarn.engine.Session;
import java.util.List;
import org.junit.jupiter.api.Test;

class FittedTableTest {
    private static final Session SESSION = Session.open();

    @Test
    void theMiddleRowsAndColumnsAreLeftOut() {
        assertThat(print("SELECT i AS a, i AS b, i AS c, i AS d, '日本語' AS e FROM range(10000) r(i)", 36, 4))
                .isEqualTo("""
                ┌────────┬────────┬───┬─────────┐
                │      a │      b │ … │ e       │
                │ bigint │ bigint │ … │ varchar │
                ├────────┼────────┼───┼─────────┤
                │      0 │      0 │ … │ 日本語  │
                │      1 │      1 │ … │ 日本語  │
                │      ⋮ │      ⋮ │ … │ ⋮       │
                │   9998 │   9998 │ … │ 日本語  │
                │   9999 │   9999 │ … │ 日本語  │
                └────────┴────────┴───┴─────────┘
                10,000 rows (4 shown), 5 columns (3 shown)""");
    }

    @Test
    void everyLineFitsAndAlignsAtAnyWidth() {
        String query =
                "SELECT lpad('', 90, '日😀e\u0301') AS wide, i * 123456789012 AS n, lpad('', 300, 'x') AS long, NULL FROM range(3) r(i)";
        for (int width = 10; width <= 200; width++) {
            List<Integer> widths = print(query, width, 1)
                    .lines()
                    .limit(7)
                    .map(TerminalText::width)
                    .distinct()
                    .toList();
            assertThat(widths).as("at %d", width).hasSize(1);
            assertThat(widths.get(0)).isLessThanOrEqualTo(width);
        }
    }

    private static String print(String query, int width, int maxRows) {
        Result result = SESSION.execute(query);
        Printer table = new FittedTable(result.columns(), result.zone(), new Screen(width, maxRows, Palette.NONE));
        TextBuffer out = new TextBuffer();
        for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
            table.append(batch, out);
        }
        table.end(out);
        return out + table.caption().orElseThrow();
    }
}
