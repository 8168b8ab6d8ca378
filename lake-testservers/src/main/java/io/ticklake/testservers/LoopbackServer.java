package io.ticklake.testservers;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An HTTP server on a free loopback port, with a thread for each connection. */
final class LoopbackServer implements AutoCloseable {
    /** Answers a request. Throwing drops the connection with no reply. */
    interface Handler {
        HttpMessage answer(HttpMessage request) throws IOException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(LoopbackServer.class);

    private final ServerSocket listener;
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();

    LoopbackServer(Handler handler) {
        try {
            listener = new ServerSocket(0, 256, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(() -> {
            while (true) {
                Socket connection = listener.accept();
                connections.add(connection);
                inBackground(() -> serve(connection, handler));
            }
        });
    }

    URI endpoint() {
        return URI.create("http://127.0.0.1:" + listener.getLocalPort());
    }

    @Override
    public void close() {
        try {
            listener.close();
            for (Socket connection : connections) {
                connection.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void serve(Socket connection, Handler handler) throws IOException {
        try (connection) {
            connection.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(connection.getInputStream());
            OutputStream out = new BufferedOutputStream(connection.getOutputStream());
            for (boolean open = true; open; ) {
                HttpMessage request = HttpMessage.readHead(in);
                if (!request.header("Expect").isEmpty()) {
                    HttpMessage.reply(100).withoutHeader("Content-Length").writeTo(out);
                }
                request.withoutHeader("Expect").readBody(in);
                open = !request.header("Connection").equalsIgnoreCase("close");
                HttpMessage reply = handler.answer(request);
                reply.withHeader("Connection", open ? "keep-alive" : "close").writeTo(out);
                open &= request.method().equals("HEAD") || !reply.isCut();
            }
        } finally {
            connections.remove(connection);
        }
    }

    private interface SocketWork {
        void run() throws IOException;
    }

    private static void inBackground(SocketWork work) {
        Thread thread = new Thread(
                () -> {
                    try {
                        work.run();
                    } catch (IOException e) {
                        LOG.trace("A socket closed", e);
                    }
                },
                "loopback-server");
        thread.setDaemon(true);
        thread.start();
    }
}
