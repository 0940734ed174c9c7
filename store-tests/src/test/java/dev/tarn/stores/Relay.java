package dev.tarn.stores;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLDecoder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Stands between Tarn and the {@link S3Server}, to count requests and to make them fail. */
final class Relay implements AutoCloseable {

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    @FunctionalInterface
    interface Handler {
        void handle(Request request) throws IOException, InterruptedException;
    }

    final List<Request> requests = new CopyOnWriteArrayList<>();
    final AtomicInteger mostAtOnce = new AtomicInteger();
    volatile Handler handler = Request::pass;

    private final AtomicInteger inFlight = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    Relay() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    String endpoint() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Handles the first so many requests of a kind in this way, and passes the rest. */
    void on(Predicate<Request> kind, int times, Handler fault) {
        AtomicInteger left = new AtomicInteger(times);
        handler = request -> {
            if (kind.test(request) && left.getAndDecrement() > 0) {
                fault.handle(request);
            } else {
                request.pass();
            }
        };
    }

    void reset() {
        handler = Request::pass;
        requests.clear();
        mostAtOnce.set(0);
    }

    long count(Predicate<Request> kind) {
        return requests.stream().filter(kind).count();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        mostAtOnce.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
        try (exchange) {
            Request request = new Request(exchange, exchange.getRequestBody().readAllBytes());
            requests.add(request);
            handler.handle(request);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        } finally {
            inFlight.decrementAndGet();
        }
    }

    static final class Request {
        private final HttpExchange exchange;
        private final byte[] body;

        Request(HttpExchange exchange, byte[] body) {
            this.exchange = exchange;
            this.body = body;
        }

        boolean is(String method) {
            return exchange.getRequestMethod().equals(method);
        }

        boolean has(String text) {
            return toString().contains(text);
        }

        String header(String name) {
            return exchange.getRequestHeaders().getFirst(name);
        }

        boolean lists() {
            return has("list-type=2");
        }

        boolean readsData() {
            return header("Range") != null;
        }

        /** The request that makes a journal, or a version, the state. */
        boolean setsState() {
            return header("x-amz-copy-source") != null;
        }

        void pass() throws IOException {
            Reply reply = forward();
            answer(reply, reply.body().length());
        }

        /** The reply breaks off halfway. */
        void cut() throws IOException {
            Reply reply = forward();
            answer(reply, reply.body().length() / 2);
        }

        void fail(int status, String code) throws IOException {
            reply(
                    status,
                    "<Error><Code>" + code + "</Code><Message>Not for " + S3Server.SECRET_KEY + "</Message></Error>");
        }

        void reply(int status, String text) throws IOException {
            byte[] bytes = is("HEAD") ? new byte[0] : text.getBytes(UTF_8);
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            if (bytes.length > 0) {
                exchange.getResponseBody().write(bytes);
            }
        }

        /** Has the server act, and answers nothing yet. */
        Reply forward() throws IOException {
            StringBuilder head = new StringBuilder(exchange.getRequestMethod() + " " + exchange.getRequestURI());
            head.append(" HTTP/1.0\r\n");
            exchange.getRequestHeaders().forEach((name, values) -> {
                if (!name.equalsIgnoreCase("Connection") && !name.equalsIgnoreCase("Expect")) {
                    values.forEach(value -> head.append(name + ": " + value + "\r\n"));
                }
            });
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), S3Server.PORT)) {
                socket.setTcpNoDelay(true);
                socket.getOutputStream().write((head + "\r\n").getBytes(ISO_8859_1));
                socket.getOutputStream().write(body);
                String[] reply = new String(socket.getInputStream().readAllBytes(), ISO_8859_1).split("\r\n\r\n", 2);
                return new Reply(reply[0].lines().toList(), reply[1]);
            }
        }

        @Override
        public String toString() {
            return exchange.getRequestMethod() + " "
                    + URLDecoder.decode(exchange.getRequestURI().toString(), UTF_8);
        }

        private void answer(Reply reply, int sent) throws IOException {
            for (String line : reply.head().subList(1, reply.head().size())) {
                String[] header = line.split(": ?", 2);
                exchange.getResponseHeaders().add(header[0], header[1]);
            }
            exchange.getResponseHeaders().remove("Connection");
            int status = Integer.parseInt(reply.head().get(0).split(" ", -1)[1]);
            exchange.sendResponseHeaders(
                    status, reply.body().isEmpty() ? -1 : reply.body().length());
            if (sent > 0) {
                exchange.getResponseBody().write(reply.body().getBytes(ISO_8859_1), 0, sent);
                exchange.getResponseBody().flush();
            }
        }
    }

    /** The body has a character for each byte. */
    record Reply(List<String> head, String body) {}
}
