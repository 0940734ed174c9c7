package dev.tarn.projection.discovered;

import static dev.tarn.projection.Filters.in;
import static dev.tarn.projection.Filters.pick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.domain.Constraint;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.projection.Filters;
import dev.tarn.projection.PartitionFilter;
import dev.tarn.projection.PartitionSource;
import dev.tarn.projection.Tree;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DiscoveryTest {
    private static final List<Column> KEYS = List.of(new Column("a", Type.INTEGER), new Column("b", Type.VARCHAR));

    private final DiscoveredLayout table = new DiscoveredLayout(Tree.HOME.child("t"), KEYS);

    @Test
    void namesAreParsedAndPrunedBeforeListing() {
        Tree tree = Tree.of("t/a=06/b=x/f", "t/A=6/b=x%2Fy/f", "t/a=6/b=z/f", "t/a=7/b=x/f");
        assertThat(tree.scan(table, in(0, 6).and(in(1, "x", "x/y"))))
                .containsExactly("t/A=6/b=x%2Fy/f [6, x/y]", "t/a=06/b=x/f [6, x]");
        assertThat(tree.listed).containsExactly("t", "t/A=6", "t/A=6/b=x%2Fy", "t/a=06", "t/a=06/b=x", "t/a=6");
        assertThat(tree.found).isEmpty();
    }

    @Test
    void markersAndStagingFoldersAreNotData() {
        Tree tree = Tree.of(
                "t/a=1/b=x/f",
                "t/a=1/b=x/sub/f",
                "t/a=1/b=x/_c=1/f",
                "t/a=1/b=x/_d=1",
                "t/a=1/b=x/.f.crc",
                "t/a=1/b=x/_temporary/f",
                "t/a=1/b=x/.tarn-b=x/f",
                "t/a=1/b=x/empty",
                "t/a=1_$folder$",
                "t/_SUCCESS",
                "t/empty");
        assertThat(tree.scan(table))
                .containsExactly("t/a=1/b=x/_c=1/f [1, x]", "t/a=1/b=x/f [1, x]", "t/a=1/b=x/sub/f [1, x]");
        assertThat(tree.warnings.messages()).isEmpty();
    }

    @Test
    void whatLiesOutsideThePartitionsIsNamed() {
        Tree tree = Tree.of("t/a=1/b=x/f", "t/a=1/stray", "t/a=2", "t/a=x.csv", "t/b=x/a=1/f");
        assertThat(tree.scan(table)).hasSize(1);
        assertThat(String.join("\n", tree.warnings.messages()))
                .contains("file /home/t/a=1/stray", "file /home/t/a=2", "file /home/t/a=x.csv", "folder /home/t/b=x");
    }

    @Test
    void aValueOfTheWrongTypeNamesItsFolder() {
        assertThatThrownBy(() -> Tree.of("t/a=1/b=x/f", "t/a=oops/b=x/f").scan(table, in(0, 1)))
                .hasMessageContaining("/home/t/a=oops");
    }

    @Test
    void onlyAnUnpartitionedTableCanBeOneFile() {
        Tree tree = Tree.of("t");
        assertThat(tree.scan(new DiscoveredLayout(table.root(), List.of()))).containsExactly("t []");
        assertThatThrownBy(() -> tree.scan(table)).hasMessageContaining("is a file");
    }

    @Test
    void aLargeFolderKeepsItsOrder() {
        Tree tree = new Tree();
        for (int i = 1000; i < 1200; i++) {
            tree.add("t/a=1/b=x/" + i);
        }
        assertThat(tree.scan(table)).hasSize(200).isSorted();
    }

    @Test
    void writtenRowsAreFoundByExactlyTheFiltersThatAdmitThem() {
        List<List<Object>> samples = List.of(
                List.of(-1L, 0L, 9L, 10L), List.of(Bytes.of(""), Bytes.of("NULL"), Bytes.of("a/b"), Bytes.of("é")));
        Random random = new Random(9);
        for (int i = 0; i < 100; i++) {
            Tree tree = new Tree();
            Map<String, List<Object>> rows = new HashMap<>();
            for (int j = 0; j < 10; j++) {
                List<Object> values = Arrays.asList(
                        pick(random, samples.get(0)), random.nextInt(5) == 0 ? null : pick(random, samples.get(1)));
                String file = Tree.relative(table.folderOf(values, Tree.NOW)) + "/f";
                tree.add(file);
                rows.put(file + " " + values, values);
            }
            Constraint constraint = Filters.randomConstraint(random, samples);
            PartitionFilter filter = Filters.with(constraint, 0, a -> !a.equals(9L));
            List<String> expected = rows.keySet().stream()
                    .filter(row -> Filters.admits(constraint, rows.get(row))
                            && !rows.get(row).get(0).equals(9L))
                    .toList();
            List<String> paths = List.of(pick(random, List.of("t", "t/**", "t/*/*/*", "t/**/b=*/**/f")));
            PartitionSource glob = FileSet.resolve(paths, Set.of(), Tree.HOME, tree.walk(filter))
                    .partitioned(KEYS);
            assertThat(tree.scan(table, filter)).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(tree.scan(glob, filter)).containsExactlyInAnyOrderElementsOf(expected);
        }
    }
}
