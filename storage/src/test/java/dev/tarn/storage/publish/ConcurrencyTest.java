package dev.tarn.storage.publish;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.Cancellation;
import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.Warnings;
import dev.tarn.projection.Location;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Threads, class loaders and real processes at one table. */
@Timeout(120)
class ConcurrencyTest {
    private static final int PARTITIONS = 12;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Process> processes = new ArrayList<>();
    private Lake lake;

    /** The other party. Arguments: the lake's root, and what to do. */
    public static final class Writer {
        public static void main(String[] arguments) {
            Lake lake = new Lake(Path.of(arguments[0]));
            switch (arguments[1]) {
                case "once" -> lake.append("t", "p=0:other");
                case "hold" -> lake.write(new WatchedDisk(), folders -> sayReadyAndWait(), "t", "p=0:never");
                default -> {
                    for (int round = 0; ; round++) {
                        lake.write(LocalDisk.INSTANCE, lake.replacing("t"), "t", generation("process" + round));
                        if (round == 0) {
                            System.out.println();
                        }
                    }
                }
            }
        }

        private static List<Location> sayReadyAndWait() {
            System.out.println();
            try {
                throw new IllegalStateException("The test has gone: " + System.in.read());
            } catch (IOException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @BeforeEach
    void makeTable(@TempDir Path folder) throws IOException {
        lake = new Lake(folder.toRealPath());
        lake.append("t", generation("first"));
    }

    @AfterEach
    void stop() throws InterruptedException {
        threads.shutdownNow();
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void aKilledWriterLeavesOneGenerationAndTheNextCleansUp() throws Exception {
        Random random = new Random(1);
        for (int kill = 0; kill < 8; kill++) {
            Process process = start("loop");
            awaitReady(process);
            Thread.sleep(random.nextInt(80));
            process.destroyForcibly().waitFor();
            assertOneGeneration(lake.read("t"));
            lake.overwrite("t", generation("retry"));
            assertThat(lake.read("t")).containsOnly("retry");
            assertThat(lake.allFiles()).hasSize(PARTITIONS);
        }
    }

    @Test
    void aTurnIsWaitedForCanBeCancelledAndDiesWithItsProcess() throws Exception {
        Process holder = start("hold");
        awaitReady(holder);
        Cancellation cancellation = new Cancellation();
        Future<?> cancelled = threads.submit(() -> {
            try (Publication publication = lake.stage(new WatchedDisk(), cancellation, "t", "p=0:cancelled")) {
                publication.commit(Lake.APPEND, new Warnings());
            }
        });
        Future<?> patient = threads.submit(() -> lake.append("t/p=0", ":patient"));
        assertThatThrownBy(() -> patient.get(300, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertOneGeneration(lake.read("t"));
        cancellation.cancel();
        assertThatThrownBy(cancelled::get).hasMessageContaining("cancelled");
        holder.destroyForcibly();
        patient.get();
        assertThat(lake.read("t/p=0")).containsExactly("first", "patient");
    }

    @Test
    void liveStagingSurvivesAnotherClassLoaderAndThenAnotherProcess() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        try (Publication live = lake.stage(new WatchedDisk(), new Cancellation(), "t", "p=0:live");
                URLClassLoader loader = new URLClassLoader(classPath.toArray(URL[]::new), null)) {
            Method main = loader.loadClass(Writer.class.getName()).getMethod("main", String[].class);
            main.invoke(null, (Object) new String[] {lake.root().toString(), "once"});
            assertThat(start("once").waitFor()).isZero();
            live.commit(Lake.APPEND, new Warnings());
        }
        assertThat(lake.read("t/p=0")).containsExactly("first", "live", "other", "other");
    }

    @Test
    void readersBesideWritersNeverSeeAMixture() throws Exception {
        awaitReady(start("loop"));
        Future<?> writer = threads.submit(() ->
                IntStream.range(0, 15).forEach(round -> lake.overwrite("t", generation("thread" + round))));
        int answers = 0;
        for (int attempt = 0; !writer.isDone() || answers < 20; attempt++) {
            try {
                assertOneGeneration(lake.read(attempt % 2 == 0 ? "t" : ""));
                answers++;
            } catch (TarnException e) {
                assertThat(e.code()).isIn(ErrorCode.CONCURRENT_WRITE, ErrorCode.FILE_NOT_FOUND);
            }
        }
        writer.get();
    }

    @Test
    void writersOfNestedTargetsTakeTurns() throws Exception {
        lake.append("n", "2024/01:x", "2024/01:x");
        List<Future<?>> writers = new ArrayList<>();
        for (String[] way :
                new String[][] {{"n", "2024/01:"}, {"n/2024", "01:"}, {"n/2024/01", ":"}, {"n", "2024/01:"}}) {
            writers.add(threads.submit(() -> {
                for (int round = 0; round < 15; round++) {
                    Admission replacingTwo = folders -> {
                        var replaced = lake.replacing(way[0]).replacedFiles(folders);
                        assertThat(replaced).hasSize(2);
                        return replaced;
                    };
                    lake.write(new WatchedDisk(), replacingTwo, way[0], way[1] + way[0], way[1] + way[0]);
                }
            }));
        }
        for (Future<?> writer : writers) {
            writer.get();
        }
        assertThat(lake.read("n")).hasSize(2);
    }

    private static String[] generation(String word) {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(p -> "p=" + p + ":" + word)
                .toArray(String[]::new);
    }

    private static void assertOneGeneration(List<String> words) {
        assertThat(words).hasSize(PARTITIONS).containsOnly(words.get(0));
    }

    private Process start(String task) throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        lake.root().toString(),
                        task)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        processes.add(process);
        return process;
    }

    private static void awaitReady(Process process) throws IOException {
        assertThat(process.getInputStream().read()).isPositive();
    }
}
