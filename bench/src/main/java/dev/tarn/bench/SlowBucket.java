package dev.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A bucket on the loopback address that answers S3's listings and reads from memory, each after a delay. It costs next to
 * no CPU, as a distant server costs none here. Keys must need no escaping.
 */
final class SlowBucket implements AutoCloseable {
    static final String NAME = "bench";
    static final Duration DELAY = Duration.ofMillis(20);

    private static final String TAG = "\"1\"";

    private final NavigableMap<String, byte[]> objects;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    SlowBucket(NavigableMap<String, byte[]> objects) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        this.objects = objects;
        this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
        server.setExecutor(threads);
        server.createContext("/" + NAME, this::serve);
        server.start();
    }

    /** Each as {@code name=value}. */
    List<String> settings() {
        return List.of(
                "fs.s3a.endpoint=http://127.0.0.1:" + server.getAddress().getPort(),
                "fs.s3a.endpoint.region=us-east-1",
                "fs.s3a.path.style.access=true",
                "fs.s3a.cross.region.access.enabled=false",
                "fs.s3a.access.key=made-up",
                "fs.s3a.secret.key=made-up");
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Thread.sleep(DELAY.toMillis());
            String query = exchange.getRequestURI().getRawQuery();
            if (query == null) {
                read(exchange, exchange.getRequestURI().getPath().substring(NAME.length() + 2));
                return;
            }
            Map<String, String> parameters = new HashMap<>();
            for (String parameter : query.split("&", -1)) {
                String[] sides = parameter.split("=", 2);
                parameters.put(sides[0], sides.length > 1 ? URLDecoder.decode(sides[1], UTF_8) : "");
            }
            reply(exchange, 200, page(parameters).getBytes(UTF_8));
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    /** The objects are small, so the range that is asked for is all of one. */
    private void read(HttpExchange exchange, String key) throws IOException {
        byte[] content = objects.get(key);
        exchange.getResponseHeaders().set("ETag", TAG);
        if (content == null) {
            reply(exchange, 404, "<Error><Code>NoSuchKey</Code></Error>".getBytes(UTF_8));
        } else {
            reply(exchange, 206, content);
        }
    }

    private String page(Map<String, String> parameters) {
        String prefix = parameters.getOrDefault("prefix", "");
        int most = Integer.parseInt(parameters.getOrDefault("max-keys", "1000"));
        StringBuilder files = new StringBuilder();
        StringBuilder folders = new StringBuilder();
        String key = objects.ceilingKey(parameters.getOrDefault("continuation-token", prefix));
        for (int count = 0; count < most && key != null && key.startsWith(prefix); count++) {
            int slash = key.indexOf('/', prefix.length());
            if (slash < 0) {
                files.append("<Contents><Key>" + key + "</Key><ETag>" + TAG + "</ETag><Size>"
                        + Objects.requireNonNull(objects.get(key)).length
                        + "</Size><LastModified>2024-01-01T00:00:00Z</LastModified></Contents>");
                key = objects.higherKey(key);
            } else {
                String folder = key.substring(0, slash + 1);
                folders.append("<CommonPrefixes><Prefix>" + folder + "</Prefix></CommonPrefixes>");
                key = objects.higherKey(folder + Character.MAX_VALUE);
            }
        }
        boolean more = key != null && key.startsWith(prefix);
        return "<ListBucketResult><IsTruncated>" + more + "</IsTruncated>" + files + folders
                + (more ? "<NextContinuationToken>" + key + "</NextContinuationToken>" : "") + "</ListBucketResult>";
    }

    private static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
