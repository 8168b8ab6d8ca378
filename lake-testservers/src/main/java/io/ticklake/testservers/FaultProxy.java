package io.ticklake.testservers;

import io.ticklake.testservers.Exchange.Kind;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Stands between an SDK and its server, records every request and breaks those that a test picks. Thread-safe. */
public final class FaultProxy implements AutoCloseable {
    private record Rule(Kind kind, Predicate<String> path, AtomicInteger left, Fault fault) {}

    private final URI upstream;
    private final Queue<Rule> rules = new ConcurrentLinkedQueue<>();
    private final Queue<Exchange> seen = new ConcurrentLinkedQueue<>();
    private final LoopbackServer server;

    FaultProxy(URI upstream) {
        this.upstream = upstream;
        this.server = new LoopbackServer(this::answer);
    }

    public URI endpoint() {
        return server.endpoint();
    }

    /** Applies a fault to the next requests of a kind whose path, which ends in the object's name, contains a text. */
    public void inject(Fault fault, int times, Kind kind, String pathPart) {
        rules.add(new Rule(kind, path -> path.contains(pathPart), new AtomicInteger(times), fault));
    }

    /** How many injected faults have not met their request, so that a test can tell that all of them struck. */
    public int pendingFaults() {
        return rules.stream().mapToInt(rule -> Math.max(0, rule.left().get())).sum();
    }

    /** The requests since the last reset, broken ones included. */
    public List<Exchange> seen() {
        return List.copyOf(seen);
    }

    /** What a meter should show for those requests. */
    public Totals totals() {
        return new Totals(
                count(Kind.GET),
                count(Kind.PUT),
                count(Kind.LIST),
                count(Kind.DELETE),
                bytes(Kind.GET),
                bytes(Kind.PUT));
    }

    /** The fields of a meter's reading that a server can know. */
    public record Totals(long gets, long puts, long lists, long deletes, long bytesRead, long bytesWritten) {}

    /** Forgets the requests and the faults. */
    public void reset() {
        rules.clear();
        seen.clear();
    }

    @Override
    public void close() {
        server.close();
    }

    private long count(Kind kind) {
        return seen.stream().filter(exchange -> exchange.kind() == kind).count();
    }

    private long bytes(Kind kind) {
        return seen.stream()
                .filter(exchange -> exchange.kind() == kind)
                .mapToLong(Exchange::payloadBytes)
                .sum();
    }

    private HttpMessage answer(HttpMessage request) throws IOException {
        Exchange asked = Exchange.of(request, null);
        HttpMessage reply = null;
        boolean isPage = false;
        try {
            for (Rule rule : rules) {
                if (rule.kind() == asked.kind()
                        && rule.path().test(asked.path())
                        && rule.left().getAndDecrement() > 0) {
                    isPage = rule.fault() instanceof GatewayPage; // Its text is no object's bytes.
                    reply = rule.fault().apply(request, this::forward);
                    return reply;
                }
            }
            reply = forward(request);
            return reply;
        } finally {
            seen.add(asked.kind() == Kind.GET && !isPage ? Exchange.of(request, reply) : asked);
        }
    }

    /** The Host header stays as it is, because S3 signs it. */
    private HttpMessage forward(HttpMessage request) throws IOException {
        try (Socket socket = new Socket(upstream.getHost(), upstream.getPort())) {
            socket.setTcpNoDelay(true);
            request.withHeader("Connection", "close").writeTo(new BufferedOutputStream(socket.getOutputStream()));
            InputStream in = new BufferedInputStream(socket.getInputStream());
            HttpMessage reply = HttpMessage.readHead(in);
            if (!request.method().equals("HEAD")) {
                reply.readBody(in);
            }
            return reply;
        }
    }
}
