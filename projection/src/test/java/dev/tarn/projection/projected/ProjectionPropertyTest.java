package dev.tarn.projection.projected;

import static dev.tarn.projection.Filters.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.TarnException;
import dev.tarn.core.domain.Constraint;
import dev.tarn.core.domain.Domain;
import dev.tarn.core.type.Column;
import dev.tarn.projection.Filters;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.projection.Tree;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Random projections against brute force, which renders every combination of values. */
class ProjectionPropertyTest {
    private static final ZonedDateTime NOW = Tree.NOW.withZoneSameInstant(Sample.ZONE);
    private static final String DEFAULT_LAYOUT = "";
    private static final List<String> TEMPLATES = List.of(
            DEFAULT_LAYOUT, "t/${a}/${b}", "t/${b}/raw/a=${a}/", "t/${a}-${b}", "t/x${a}${b}/y", "t/${b}-${a}/${a}");

    private record Table(Sample a, Sample b, String template) {
        static Table random(Random random) {
            return new Table(Sample.random(random), Sample.random(random), pick(random, TEMPLATES));
        }

        Projection projection() {
            Tables tables = b.addTo(a.addTo(new Tables(), "a"), "b");
            return template.equals(DEFAULT_LAYOUT) ? tables.build() : tables.at(template);
        }

        String folder(String textOfA, String textOfB) {
            return template.equals(DEFAULT_LAYOUT)
                    ? "t/" + HiveNames.folderName("a", textOfA) + "/" + HiveNames.folderName("b", textOfB)
                    : template.replace("${a}", textOfA).replace("${b}", textOfB).replaceAll("/$", "");
        }

        Map<String, List<List<Object>>> partitionsByFolder() {
            Map<String, List<List<Object>>> partitions = new HashMap<>();
            a.values()
                    .forEach((textOfA, valueOfA) -> b.values()
                            .forEach((textOfB, valueOfB) -> partitions
                                    .computeIfAbsent(folder(textOfA, textOfB), unused -> new ArrayList<>())
                                    .add(List.of(valueOfA, valueOfB))));
            return partitions;
        }
    }

    @Test
    void axesHoldExactlyTheirValues() {
        Random random = new Random(6);
        for (int i = 0; i < 500; i++) {
            Sample sample = Sample.random(random);
            ProjectionProperties properties = sample.addTo(new Tables(), "a").properties();
            Axis axis = new ColumnProperties(properties, new Column("a", sample.type()))
                    .projection(NOW)
                    .apply(NOW);
            for (String text : sample.nearby()) {
                assertThat(axis.valueOf(text))
                        .as("%s in %s", text, sample.properties())
                        .isEqualTo(sample.values().get(text));
            }
            for (int j = 0; j < 5; j++) {
                Domain domain = Filters.randomDomain(random, sample.bounds());
                List<String> texts = axis.texts(domain, Integer.MAX_VALUE);
                if (texts != null) {
                    assertThat(texts.stream().sorted().toList())
                            .as("%s in %s", domain, sample.properties())
                            .isEqualTo(sample.values().keySet().stream()
                                    .filter(text ->
                                            domain.contains(sample.values().get(text)))
                                    .sorted()
                                    .toList());
                }
            }
        }
    }

    @Test
    void aPrunedWalkFindsExactlyTheMatchingFiles() {
        Random random = new Random(7);
        int filesFound = 0;
        for (int i = 0; i < 250; i++) {
            Table table = Table.random(random);
            Projection projection = table.projection();
            Map<String, List<List<Object>>> partitions = table.partitionsByFolder();
            Tree tree = new Tree();
            tree.now = NOW;
            Map<String, List<Object>> everything = new HashMap<>();
            List<String> rows = new ArrayList<>();
            for (int j = 0; j < 40; j++) {
                String file = table.folder(pick(random, table.a.nearby()), pick(random, table.b.nearby())) + "/f" + j;
                tree.add(file);
                for (Location above = Tree.HOME.child(file); above != null; above = above.parent()) {
                    for (List<Object> values : partitions.getOrDefault(Tree.relative(above), List.of())) {
                        if (!file.substring(Tree.relative(above).length()).contains("/_")) {
                            rows.add(file + " " + values);
                            everything.put(file + " " + values, values);
                        }
                    }
                }
            }
            assertThat(tree.scan(projection)).as("%s", table).containsExactlyInAnyOrderElementsOf(rows);
            for (int j = 0; j < 8; j++) {
                Constraint constraint = Filters.randomConstraint(random, List.of(table.a.bounds(), table.b.bounds()));
                int column = random.nextInt(2);
                Predicate<Object> rest = value -> Math.floorMod(value.hashCode(), 5) > 0;
                List<String> expected = rows.stream()
                        .filter(row -> Filters.admits(constraint, everything.get(row))
                                && rest.test(everything.get(row).get(column)))
                        .toList();
                assertThat(tree.scan(projection, Filters.with(constraint, column, rest)))
                        .as("%s where %s", table, constraint)
                        .containsExactlyInAnyOrderElementsOf(expected);
                filesFound += expected.size();
            }
        }
        assertThat(filesFound).isGreaterThan(1000);
    }

    @Test
    void aWrittenRowReadsBackOnceOrIsRefused() {
        Random random = new Random(8);
        int written = 0;
        for (int i = 0; i < 600; i++) {
            Table table = Table.random(random);
            Projection projection = table.projection();
            List<Object> values = List.of(pick(random, table.a.bounds()), pick(random, table.b.bounds()));
            Tree tree = new Tree();
            tree.now = NOW;
            String file;
            try {
                file = Tree.relative(projection.folderOf(values, NOW)) + "/f";
            } catch (TarnException refused) {
                boolean projected = table.a.values().containsValue(values.get(0))
                        && table.b.values().containsValue(values.get(1));
                assertThat(refused).hasMessageContaining(projected ? "another partition" : "the projection of");
                continue;
            }
            tree.add(file);
            assertThat(tree.scan(projection)).as("%s", table).containsExactly(file + " " + values);
            written++;
        }
        assertThat(written).isGreaterThan(50);
    }
}
