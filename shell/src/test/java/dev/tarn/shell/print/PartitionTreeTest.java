package dev.tarn.shell.print;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.PartitionInfo;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitionTreeTest {
    private static final Screen SCREEN = new Screen(80, 40, Palette.NONE);
    private static final List<PartitionInfo> MANY = IntStream.range(0, 20_000)
            .mapToObj(i -> new PartitionInfo("day=" + i / 20 + "/hour=" + i % 20, "", 2, i))
            .toList();

    @Test
    void twentyThousandPartitionsFitOneScreenAndAllAreCounted() {
        List<String> lines =
                new PartitionTree("t", MANY, "").draw(SCREEN).lines().toList();

        assertThat(lines).hasSizeBetween(20, 41).allMatch(line -> TerminalText.width(line) <= 80);
        assertThat(lines.get(0)).containsPattern("t +20,000 partitions +40,000 files +190.7 MB");
        assertThat(lines).anyMatch(line -> line.matches("├─ … 995 more +19,900 partitions +39,800 files .*"));
        assertThat(lines.get(lines.size() - 1)).startsWith("   └─ hour=19").endsWith("█");
    }

    @Test
    void keysPickABranch() {
        assertThat(new PartitionTree("t", MANY, "day=7").draw(SCREEN))
                .hasLineCount(21)
                .startsWith("t day=7")
                .doesNotContain("more");
    }

    @Test
    void withNoLimitNothingIsFolded() {
        assertThat(new PartitionTree("t", MANY, "").draw(new Screen(80, Integer.MAX_VALUE, Palette.NONE)))
                .hasLineCount(21_001);
    }

    @Test
    void aNameCannotCommandTheTerminal() {
        assertThat(new PartitionTree("t", List.of(new PartitionInfo("k=\033[2J", "", 1, 0)), "").draw(SCREEN))
                .contains("k=\\u001b[2J");
    }
}
