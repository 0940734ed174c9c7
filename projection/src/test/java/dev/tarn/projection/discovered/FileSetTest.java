package dev.tarn.projection.discovered;

import static dev.tarn.projection.Filters.in;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.domain.Constraint;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.projection.PartitionFilter;
import dev.tarn.projection.PartitionSource;
import dev.tarn.projection.Tree;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSetTest {
    private final Tree flat = Tree.of(
            "d/a1.csv",
            "d/a[1].csv",
            "d/b.CSV.gz",
            "d/log.0001",
            "d/NOTES.md",
            "d/_x.csv",
            "d/empty.csv",
            "d/s/c.csv",
            "d/_s/c.csv");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            d              | d/a1.csv d/a[1].csv d/b.CSV.gz d/log.0001 d/s/c.csv
            d/*.csv        | d/a1.csv d/a[1].csv
            d/*.md         | d/NOTES.md
            d/**/c.csv     | d/s/c.csv
            **/**/?1.csv   | d/a1.csv
            d/*/           | d/s/c.csv
            d/[a-b][!0-9]* | d/a[1].csv d/b.CSV.gz
            d/a[12].csv    | d/a1.csv
            d/a[1].csv     | d/a[1].csv
            d/_x.csv       | d/_x.csv
            d/_*.csv       | d/_x.csv
            d/_s           | d/_s/c.csv
            d/empty.csv    | d/empty.csv
            """)
    void matches(String path, String files) {
        assertThat(flat.scan(resolve(flat, path).unpartitioned()))
                .map(row -> row.replace(" []", ""))
                .containsExactly(files.split(" "));
    }

    @Test
    void everyPathMustHaveAFile() {
        assertThatThrownBy(() -> resolve(flat, "d", "nope.csv")).hasMessageContaining("/home/nope.csv");
        assertThatThrownBy(() -> resolve(flat, "d", "d/*.tsv")).hasMessageContaining("No file matches /home/d/*.tsv");
        assertThatThrownBy(() -> resolve(Tree.of("d/x.md"), "d")).hasMessageContaining("holds no data file (.csv");
    }

    @Test
    void keysComeFromTheFirstFilesPathAsWritten() {
        Tree tree = Tree.of("/up=1/id=9/t/p=a/f.csv", "/up=1/id=9/t/p=b/f.csv");
        FileSet files = FileSet.resolve(
                List.of("id=9/t/*/*.csv"),
                Set.of(),
                Tree.HOME.parent().child("up=1"),
                tree.walk(PartitionFilter.of(Constraint.NONE)));
        assertThat(files.keys()).containsExactly(new FileSet.Key("id", true), new FileSet.Key("p", false));
        assertThat(tree.listed).containsExactly("/up=1/id=9/t", "/up=1/id=9/t/p=a");
        assertThat(tree.scan(files.partitioned(List.of(new Column("P", Type.VARCHAR))), in(0, "b")))
                .containsExactly("/up=1/id=9/t/p=b/f.csv [b]");
        assertThat(tree.listed).containsExactly("/up=1/id=9/t", "/up=1/id=9/t/p=b");
    }

    @Test
    void theDeepestOfARepeatedKeyCounts() {
        Tree tree = Tree.of("p=1/t/p=2/f");
        assertThat(tree.scan(asText(tree, "p=1/t"), in(0, "2"))).containsExactly("p=1/t/p=2/f [2]");
    }

    @Test
    void aListIsPrunedByItsFixedKeys() {
        Tree tree = Tree.of("t/p=1/f", "t/p=2/f");
        assertThat(tree.scan(asText(tree, "t/p=1/f", "t/p=2/*"), in(0, "1"))).containsExactly("t/p=1/f [1]");
        assertThat(tree.listed).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"t/z.csv", "t/a=2/b=1/f", "t/c=1/f", "t/a=2.csv"})
    void filesWithOtherKeysAreAnErrorNamingTwo(String other) {
        Tree tree = Tree.of("t/a=1/f", other);
        assertThatThrownBy(() -> tree.scan(asText(tree, "t"))).hasMessageContainingAll("t/a=1/f", other);
        assertThat(tree.scan(resolve(tree, "t").unpartitioned())).hasSize(2);
    }

    private static PartitionSource asText(Tree tree, String... paths) {
        FileSet files = resolve(tree, paths);
        return files.partitioned(files.keys().stream()
                .map(key -> new Column(key.name(), Type.VARCHAR))
                .toList());
    }

    private static FileSet resolve(Tree tree, String... paths) {
        return FileSet.resolve(List.of(paths), Set.of("csv"), Tree.HOME, tree.walk(PartitionFilter.of(Constraint.ALL)));
    }
}
