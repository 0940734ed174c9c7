package dev.tarn.storage.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails each step of each kind of write in turn. The lake must then hold what the writer was told. */
class FaultTest {
    private static final List<String> OLD = List.of("a", "b", "c", "single");

    @TempDir
    Path temporary;

    enum Scenario {
        NEW_TREE("new/deep", "", "a b c single x y", "p=1:x", "p=2/q=Zürich:y"),
        NEW_FILE("new/one.txt", "", "a b c single x", ":x"),
        NEW_PARTITION("t/p=9", "", "a b c single x y", ":x", ":y"),
        REPLACE_FILE("one.txt", "", "a b c x", ":x"),
        REPLACE_FILE_IN_PARTITION("t/p=1/a.txt", "", "b c single x", ":x"),
        APPEND("t", "", "a b c single x y", "p=1:x", "p=東京/q=1:y"),
        OVERWRITE("t", "t", "single x y", "p=1:x", "p=3:y"),
        OVERWRITE_WITH_NOTHING("t", "t", "single"),
        OVERWRITE_PARTITIONS("t", "t/p=1", "c single x y", "p=1:x", "p=3:y");

        final String target;
        final String replaced;
        final String expected;
        final String words;

        Scenario(String target, String replaced, String expected, String... words) {
            this.target = target;
            this.replaced = replaced;
            this.expected = expected;
            this.words = String.join(" ", words);
        }

        List<String> run(Lake lake, Disk disk) {
            Admission admission = replaced.isEmpty() ? Lake.APPEND : lake.replacing(replaced);
            return lake.write(disk, admission, target, words.isEmpty() ? new String[0] : words.split(" "));
        }

        List<String> result() {
            return List.of(expected.split(" "));
        }
    }

    @ParameterizedTest
    @EnumSource
    void anErrorLeavesAllOldOrAllNew(Scenario scenario) throws IOException {
        failEachStep(scenario, false);
    }

    @ParameterizedTest
    @EnumSource
    void aCrashLeavesAllOldOrAllNew(Scenario scenario) throws IOException {
        failEachStep(scenario, true);
    }

    /** What a loss of power could undo is not seen by failing steps, so their order is checked. */
    @ParameterizedTest
    @EnumSource
    void dataIsSyncedBeforeTheCommitPointAndNamesAfterIt(Scenario scenario) throws IOException {
        WatchedDisk disk = new WatchedDisk();
        scenario.run(newLake(), disk);
        List<String> steps = disk.steps();
        int commit = IntStream.range(0, steps.size())
                .filter(i -> steps.get(i).matches("move .*/staged(/\\d+)? (?!.*-write-).*"))
                .findFirst()
                .orElseThrow();
        int retired = IntStream.range(commit, steps.size())
                .filter(i -> steps.get(i).matches("delete .*/pending/journal"))
                .findFirst()
                .orElse(steps.size());
        for (int i = 0; i < retired; i++) {
            String[] step = steps.get(i).split(" ", -1);
            Path path = Path.of(step[step.length - 1].replaceAll("[^ -~]", "?"));
            boolean entersAssembly = step[0].equals("move") && path.toString().matches(".*/staged/\\d+/.*");
            boolean changesTarget =
                    (i >= commit && step[0].equals("move")) || steps.get(i).matches("delete .*\\.txt");
            if (step[0].equals("write")) {
                assertSynced(path, steps.subList(i, commit));
            } else if (entersAssembly || changesTarget) {
                assertSynced(path.getParent(), steps.subList(i, entersAssembly ? commit : retired));
            }
        }
    }

    private static void assertSynced(Path path, List<String> steps) {
        assertThat(steps).map(step -> step.replaceAll("[^ -~]", "?")).contains("sync " + path);
    }

    private void failEachStep(Scenario scenario, boolean crash) throws IOException {
        WatchedDisk sound = new WatchedDisk();
        assertThat(scenario.run(newLake(), sound)).isEmpty();
        for (int step = 0; step < sound.steps().size(); step++) {
            int failing = step;
            Lake lake = newLake();
            List<Path> before = lake.allFiles();
            WatchedDisk disk = new WatchedDisk((number, unused) -> {
                if (number == failing || (crash && number > failing)) {
                    throw new IOException("No space left on device");
                }
            });
            boolean tookEffect = true;
            try {
                assertThat(scenario.run(lake, disk)).allMatch(warning -> warning.contains("do not repeat it"));
            } catch (TarnException e) {
                assertThat(e).hasMessageContaining("No space left on device");
                tookEffect = e.code() == ErrorCode.WRITE_NOT_SYNCED;
            }
            String where = disk.steps().get(failing);
            if (!tookEffect) {
                assertThat(lake.read("")).as(where).isEqualTo(OLD);
                if (!crash) {
                    assertThat(lake.allFiles()).as(where).isEqualTo(before);
                }
                scenario.run(lake, new WatchedDisk());
                assertThat(lake.allFiles()).as(where).hasSameSizeAs(scenario.result());
            }
            assertThat(lake.read("")).as(where).isEqualTo(scenario.result());
        }
    }

    private Lake newLake() throws IOException {
        Lake lake = new Lake(Files.createTempDirectory(temporary, "lake").toRealPath());
        Files.createDirectories(lake.path("t/p=1"));
        Files.createDirectories(lake.path("t/p=Köln"));
        Files.writeString(lake.path("t/p=1/a.txt"), "a");
        Files.writeString(lake.path("t/p=1/b.txt"), "b");
        Files.writeString(lake.path("t/p=Köln/c.txt"), "c");
        Files.writeString(lake.path("one.txt"), "single");
        return lake;
    }
}
