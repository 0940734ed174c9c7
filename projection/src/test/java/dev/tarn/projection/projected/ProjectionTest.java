package dev.tarn.projection.projected;

import static dev.tarn.projection.Filters.between;
import static dev.tarn.projection.Filters.in;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.domain.Constraint;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.projection.Filters;
import dev.tarn.projection.Tree;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectionTest {
    private final Projection trillion = Tables.of("a", Type.INTEGER, "type=integer", "range=1,1000000")
            .and("b", Type.INTEGER, "type=integer", "range=1,1000000")
            .build();
    private final Projection days = Tables.of(
                    "day", Type.VARCHAR, "type=date", "format=yyyy/MM/dd", "range=2020/01/01,NOW")
            .at("t/${day}");

    @Test
    void aPointQueryListsOneFolderAndProbesNothing() {
        Tree tree = Tree.of("t/a=5/b=7/f", "t/a=5/b=8/f", "t/a=6/b=7/f");
        assertThat(tree.scan(trillion, in(0, 5).and(in(1, 7)))).containsExactly("t/a=5/b=7/f [5, 7]");
        assertThat(tree.listed).containsExactly("t/a=5/b=7");
        assertThat(tree.found).isEmpty();
    }

    @Test
    void costFollowsWhatExists() {
        Tree tree = Tree.of("t/a=1/b=1/f", "t/a=500000/b=77/f", "t/a=0/b=1/f");
        assertThat(tree.scan(trillion)).hasSize(2);
        assertThat(tree.listed).hasSize(5);
        assertThat(tree.scan(trillion, in(1, 77))).hasSize(1);
        assertThat(tree.listed).containsExactly("t", "t/a=1/b=77", "t/a=500000/b=77");
        assertThat(tree.scan(trillion, Filters.with(Constraint.UNKNOWN, 0, a -> (Long) a % 2 == 1)))
                .hasSize(1);
        assertThat(tree.listed).containsExactly("t", "t/a=1", "t/a=1/b=1");
    }

    @Test
    void probingStopsAtAMissingFolder() {
        Tree tree = Tree.of("t/a=1/b=1/f");
        assertThat(tree.scan(trillion, between(0, 1, 20).and(between(1, 1, 20))))
                .hasSize(1);
        assertThat(tree.found).startsWith("t").hasSize(21);
        assertThat(tree.listed).hasSize(20).allMatch(folder -> folder.startsWith("t/a=1/"));
    }

    @Test
    void anUnfilteredLevelIsListedSinceItMayBeSparse() {
        Projection hours = Tables.of("d", Type.INTEGER, "type=integer", "range=1,31")
                .and("h", Type.INTEGER, "type=integer", "range=0,23")
                .at("t/${d}/${h}");
        Tree tree = Tree.of("t/1/5/f");
        assertThat(tree.scan(hours, in(0, 1))).hasSize(1);
        assertThat(tree.listed).containsExactly("t/1", "t/1/5");
    }

    @Test
    void boxesStayApartLevelByLevel() {
        Tree tree = Tree.of("t/a=1/b=1/f", "t/a=1/b=12/f", "t/a=2/b=1/f", "t/a=2/b=12/f");
        tree.scan(trillion, Constraint.anyOf(List.of(in(0, 1).and(in(1, 12)), in(0, 2).and(in(1, 1)))));
        assertThat(tree.listed).containsExactly("t/a=1/b=12", "t/a=2/b=1");
    }

    @Test
    void aFormatWithSlashesPrunesAtEachOfThem() {
        Tree tree = Tree.of("t/2019/06/01/f", "t/2022/06/01/f", "t/2023/01/01/f", "t/2023/06/01/f", "t/2023/06/31/f");
        assertThat(tree.scan(days, between(0, "2023/03/01", "2023/12/31")))
                .containsExactly("t/2023/06/01/f [2023/06/01]");
        assertThat(tree.listed).containsExactly("t", "t/2023", "t/2023/06", "t/2023/06/01");
    }

    @Test
    void aFilterOutsideTheProjectionIsExplained() {
        Tree tree = Tree.of("t/2023/06/01/f");
        assertThat(tree.scan(days, between(0, "2023-06-01", "2023-06-30"))).isEmpty();
        assertThat(tree.listed).isEmpty();
        assertThat(tree.warnings.messages())
                .singleElement()
                .asString()
                .contains("day", "2020/01/01 to 2024/03/01", "yyyy/MM/dd");
    }

    @Test
    void soIsAnExpressionThatNoValueSatisfies() {
        Tree tree = Tree.of("t/2023/06/01/f");
        tree.scan(
                days, Filters.with(Constraint.UNKNOWN, 0, day -> day.toString().endsWith("/29")));
        assertThat(tree.warnings.messages()).isEmpty();
        tree.scan(
                days, Filters.with(Constraint.UNKNOWN, 0, day -> day.toString().contains("-")));
        assertThat(tree.warnings.messages()).singleElement().asString().contains("yyyy/MM/dd");
    }

    @Test
    void theWholeOf64BitsIsOneAxis() {
        Projection all = Tables.of("n", Type.BIGINT, "type=integer", "range=" + Long.MIN_VALUE + "," + Long.MAX_VALUE)
                .at("t/${n}");
        Tree tree = Tree.of("t/" + Long.MIN_VALUE + "/f", "t/0/f", "t/" + Long.MAX_VALUE + "/f", "t/+1/f");
        assertThat(tree.scan(all)).hasSize(3);
        assertThat(tree.scan(all, between(0, Long.MAX_VALUE - 1, Long.MAX_VALUE)))
                .hasSize(1);
        assertThat(tree.listed).hasSize(2);
    }

    @Test
    void nowIsReadForEachScanInTheSessionsZone() {
        Tree tree = Tree.of("t/2024/03/01/f", "t/2024/03/02/f");
        assertThat(tree.scan(days)).hasSize(1);
        tree.now = ZonedDateTime.parse("2024-03-02T01:00+09:00[Asia/Tokyo]");
        assertThat(tree.scan(days)).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yyyyMMdd       | now - 2 Days, NOW+1day    | 20240228      | 20240227
            MM             | 01,12                     | 12            | 13
            MM             | NOW-3MONTHS,NOW           | 12            | 04
            MM-dd          | 01-01,12-31               | 02-29         | 02-30
            HH             | 00,23                     | 23            | 24
            YYYY-MM-dd     | 2023-01-01,NOW            | 2024-12-31    | 2023-12-31
            YYYY-ww        | 2023-50,NOW               | 2024-09       | 2024-10
            yyyy-MM-dd-hh  | 2024-01-01-00,NOW         | 2024-01-01-12 | 2024-01-01-13
            yyMMdd         | NOW-30YEARS,NOW           | 991231        | 931231
            yyyyMd         | NOW-1YEAR,NOW             | 2024111       | 20240111
            MMM d, yyyy    | Jan 5, 2024,Feb 1, 2024   | Jan 31, 2024  | jan 31, 2024
            yyyyMMddHHmmssSSS | 19700101000000000,NOW  | 20010203040506789 | 20250203040506789
            """)
    void formatsKeepJavasMeaning(String format, String range, String projected, String outside) {
        Projection table = Tables.of("d", Type.VARCHAR, "type=date", "format=" + format, "range=" + range)
                .at("t/${d}");
        Tree tree = Tree.of("t/" + projected + "/f", "t/" + outside + "/f");
        assertThat(tree.scan(table)).containsExactly("t/" + projected + "/f [" + projected + "]");
        assertThat(tree.scan(table, in(0, projected, outside))).hasSize(1);
    }

    @Test
    void aFolderThatTwoPartitionsSpellIsReadForBothWithAWarning() {
        Projection table = Tables.of("a", Type.INTEGER, "type=integer", "range=1,99")
                .and("b", Type.INTEGER, "type=integer", "range=1,99")
                .at("t/${a}${b}");
        Tree tree = Tree.of("t/123/f");
        assertThat(tree.scan(table)).containsExactly("t/123/f [1, 23]", "t/123/f [12, 3]");
        assertThat(tree.warnings.messages()).singleElement().asString().contains("once for each set of values");
    }

    @Test
    void anEnumMayChooseTheBucket() {
        Projection table =
                Tables.of("r", Type.VARCHAR, "type=enum", "values=eu,us").at("s3://logs-${r}/x");
        assertThat(table.roots()).hasToString("[s3://logs-eu, s3://logs-us]");
        assertThat(Tree.of("s3://logs-us/x/f").scan(table)).containsExactly("s3://logs-us/x/f [us]");
    }

    @Test
    void anInjectedColumnNeedsValuesInEveryBox() {
        Projection table = Tables.of("k", Type.VARCHAR, "type=injected")
                .and("n", Type.INTEGER, "type=integer", "range=1,2")
                .build();
        Tree tree = Tree.of("t/k=a/n=1/f", "t/k=a%20b/n=1/f", "t/k=a b/n=2/f");
        assertThat(tree.scan(table, in(0, "a b"))).hasSize(2);
        assertThat(tree.scan(table, in(0, "a", "x".repeat(300)))).hasSize(1);
        assertThatThrownBy(() -> tree.scan(table, Constraint.anyOf(List.of(in(0, "a"), in(1, 2)))))
                .hasMessageContainingAll("column k", "projection.k.miss");
    }

    @ParameterizedTest
    @CsvSource({"../secret", "a/b", "..", ".", "''"})
    void anInjectedValueCannotLeaveItsFolder(String value) {
        Projection table = Tables.of("k", Type.VARCHAR, "type=injected").at("t/${k}");
        Tree tree = Tree.of("t/a/b/f", "secret/f");
        assertThatThrownBy(() -> tree.scan(table, in(0, value))).hasMessageContaining("'" + value + "'");
        assertThatThrownBy(() -> table.folderOf(List.of(Bytes.of(value)), Tree.NOW))
                .hasMessageContaining("could not read back");
        assertThat(tree.listed).isEmpty();
    }

    @Test
    void listingAnInjectedColumnIsLimitedAndSkipsStagingFolders() {
        Projection table =
                Tables.of("k", Type.VARCHAR, "type=injected", "miss=list").at("t/${k}");
        Tree tree = Tree.of("t/a/f", "t/b/f", "t/_temporary/f", "t/.tarn-1/f");
        assertThat(tree.scan(table)).hasSize(2);
        assertThatThrownBy(() -> table.folderOf(List.of(Bytes.of("_x")), Tree.NOW))
                .hasMessageContaining("passed over");
        tree.maxListedPaths = 1;
        assertThatThrownBy(() -> tree.scan(table)).hasMessageContaining("projection-max-paths=-1");
        assertThat(tree.scan(table, in(0, "a", "b"))).hasSize(2);
        tree.maxListedPaths = -1;
        assertThat(tree.scan(table)).hasSize(2);
    }

    @Test
    void injectedNumbersAndNullsAreFoundAsInDiscovery() {
        Projection table = Tables.of("n", Type.INTEGER, "type=injected").build();
        Tree tree = Tree.of("t/n=03/f", "t/n=3/f", "t/n=__HIVE_DEFAULT_PARTITION__/f");
        assertThat(tree.scan(table, in(0, 3, null))).hasSize(3);
        assertThat(table.folderOf(Arrays.asList((Object) null), Tree.NOW).name())
                .isEqualTo("n=__HIVE_DEFAULT_PARTITION__");
    }

    @Test
    void onlyExistingPartitionsCountTowardsTheLimit() {
        Tree tree = Tree.of("t/a=1/b=1/f", "t/a=1/b=2/f", "t/a=2/b=1/f");
        tree.maxPartitions = 2;
        assertThat(tree.scan(trillion, in(0, 1).and(between(1, 1, 9)))).hasSize(2);
        assertThatThrownBy(() -> tree.scan(trillion)).hasMessageContaining("max_partitions");
    }
}
