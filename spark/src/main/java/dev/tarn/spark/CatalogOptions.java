package dev.tarn.spark;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import dev.tarn.projection.Locations;
import dev.tarn.projection.Walk;
import dev.tarn.storage.fs.LocalPaths;
import dev.tarn.storage.fs.Mount;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What follows {@code spark.sql.catalog.NAME.} in Spark's configuration.
 *
 * @param clock in the zone of the option {@code time_zone}
 */
record CatalogOptions(Path file, List<Mount> mounts, Clock clock, int maxPartitions, int maxListedPaths) {
    private static final String MOUNT = "mount.";

    static CatalogOptions parse(String catalog, Map<String, String> options) {
        Given given = new Given("spark.sql.catalog." + catalog + ".", new TreeMap<>(options));
        Location here = LocalPaths.locationOf(Path.of(""));
        Location file = given.take("file", "a Tarn catalog file", Location.ROOT, text -> Locations.parse(text, here));
        // Opening a mistyped name would make an empty catalog.
        if (!file.isLocal() || !Files.isRegularFile(LocalPaths.pathOf(file))) {
            throw invalid("Set " + given.prefix + "file to the path of a Tarn catalog file on the driver"
                    + (file.equals(Location.ROOT) ? "" : "; " + file + " is not one"));
        }
        ZoneId zone = given.take("time_zone", "a zone such as Europe/Berlin", ZoneOffset.UTC, ZoneId::of);
        Clock clock = given.take(
                "now",
                "an instant such as 2024-03-01T16:00:00Z",
                Clock.system(zone),
                text -> Clock.fixed(OffsetDateTime.parse(text).toInstant(), zone));
        int maxPartitions =
                given.take("max_partitions", "a whole number", Walk.DEFAULT_MAX_PARTITIONS, Integer::valueOf);
        int maxPaths =
                given.take("projection_max_paths", "a whole number", Walk.DEFAULT_MAX_LISTED_PATHS, Integer::valueOf);
        List<Mount> mounts = new ArrayList<>();
        given.rest.forEach((name, text) -> {
            if (!name.startsWith(MOUNT)) {
                throw invalid("There is no option " + given.prefix + name + ". There are: file, " + MOUNT
                        + "PREFIX, now, time_zone, max_partitions and projection_max_paths. Hadoop's settings go in"
                        + " spark.hadoop.*");
            }
            mounts.add(new Mount(Mount.parsePrefix(name.substring(MOUNT.length()), here), Locations.parse(text, here)));
        });
        return new CatalogOptions(LocalPaths.pathOf(file), mounts, clock, maxPartitions, maxPaths);
    }

    private static TarnException invalid(String message) {
        return new TarnException(ErrorCode.INVALID_OPTION, message);
    }

    private record Given(String prefix, Map<String, String> rest) {
        <T> T take(String name, String expected, T otherwise, Function<String, T> parser) {
            String text = rest.remove(name);
            try {
                return text == null ? otherwise : parser.apply(text.trim());
            } catch (IllegalArgumentException | DateTimeException e) {
                throw invalid(prefix + name + " takes " + expected + ", not '" + text + "'");
            }
        }
    }
}
