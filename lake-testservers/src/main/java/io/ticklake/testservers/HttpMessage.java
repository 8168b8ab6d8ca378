package io.ticklake.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An HTTP/1.1 request or reply, held whole. The JDK's server and client hide too much for a proxy that breaks things. */
public final class HttpMessage {
    private final String firstLine;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private byte[] body = new byte[0];

    private HttpMessage(String firstLine) {
        this.firstLine = firstLine;
    }

    /** A reply with no body yet. */
    public static HttpMessage reply(int status) {
        return new HttpMessage("HTTP/1.1 " + status + " Status").withBody(new byte[0]);
    }

    /** A reply with a text body. */
    public static HttpMessage reply(int status, String contentType, String text) {
        return reply(status).withHeader("Content-Type", contentType).withBody(text.getBytes(UTF_8));
    }

    static HttpMessage readHead(InputStream in) throws IOException {
        HttpMessage message = new HttpMessage(readLine(in));
        for (String line = readLine(in); !line.isEmpty(); line = readLine(in)) {
            int colon = line.indexOf(':');
            message.headers.put(
                    line.substring(0, colon), line.substring(colon + 1).strip());
        }
        return message;
    }

    /** A reply with no stated length ends with its connection. */
    void readBody(InputStream in) throws IOException {
        if (headers.remove("Transfer-Encoding") != null) {
            ByteArrayOutputStream chunks = new ByteArrayOutputStream();
            for (int size = 1; size > 0; readLine(in)) {
                size = Integer.parseInt(readLine(in), 16);
                chunks.write(in.readNBytes(size));
            }
            withBody(chunks.toByteArray());
        } else if (headers.containsKey("Content-Length")) {
            body = new byte[Integer.parseInt(header("Content-Length"))];
            if (in.readNBytes(body, 0, body.length) < body.length) {
                throw new EOFException();
            }
        } else if (firstLine.startsWith("HTTP/")) {
            withBody(in.readAllBytes());
        }
    }

    void writeTo(OutputStream out) throws IOException {
        StringBuilder head = new StringBuilder(firstLine).append("\r\n");
        headers.forEach(
                (name, value) -> head.append(name).append(": ").append(value).append("\r\n"));
        out.write(head.append("\r\n").toString().getBytes(UTF_8));
        out.write(body);
        out.flush();
    }

    /** Of a request. */
    public String method() {
        return firstLine.substring(0, firstLine.indexOf(' '));
    }

    /** Of a request, decoded. */
    public String path() {
        return URI.create(middle()).getPath();
    }

    /** A request's query parameter: empty if it has no value, null if it is absent. */
    public @Nullable String parameter(String name) {
        Matcher found = Pattern.compile("[?&]" + name + "(?:=([^&]*))?(?:&|$)").matcher(middle());
        return found.find() ? URLDecoder.decode(Objects.requireNonNullElse(found.group(1), ""), UTF_8) : null;
    }

    /** Of a reply. */
    public int status() {
        return Integer.parseInt(middle());
    }

    /** Empty if it is absent. */
    public String header(String name) {
        return headers.getOrDefault(name, "");
    }

    public byte[] body() {
        return body;
    }

    public HttpMessage withHeader(String name, String value) {
        headers.put(name, value);
        return this;
    }

    public HttpMessage withoutHeader(String name) {
        headers.remove(name);
        return this;
    }

    public HttpMessage withBody(byte[] content) {
        body = content;
        return withHeader("Content-Length", Integer.toString(content.length));
    }

    /** Keeps the stated length, so that the message is cut short when it is written. */
    HttpMessage withHalfOfBody() {
        body = Arrays.copyOf(body, body.length / 2);
        return this;
    }

    boolean isCut() {
        return !header("Content-Length").isEmpty() && body.length < Integer.parseInt(header("Content-Length"));
    }

    @Override
    public String toString() {
        return firstLine;
    }

    private String middle() {
        return firstLine.split(" ", -1)[1];
    }

    private static String readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int b = in.read(); b != '\n'; b = in.read()) {
            if (b < 0) {
                throw new EOFException();
            }
            line.write(b);
        }
        return line.toString(UTF_8).strip();
    }
}
