package dev.tarn.engine.write;

import java.nio.file.Path;

/** Another process with the tests' classes. */
final class Jvm {
    private Jvm() {}

    static ProcessBuilder running(Class<?> main, Path folder) {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
    }
}
