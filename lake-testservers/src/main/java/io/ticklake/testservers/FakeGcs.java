package io.ticklake.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;

/** One bucket of the GCS JSON API, as far as the real client uses it for a store. Requests take turns. */
final class FakeGcs implements LoopbackServer.Handler {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern OBJECTS = Pattern.compile("(/upload|/download)?/storage/v1/b/([^/]+)/o(?:/(.+))?");
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (?:\\*|(\\d+)-\\d+)/(\\*|\\d+)");
    private static final String IDENTITY = "identity";
    private static final int PAGE_SIZE = 1000;
    private static final int MAX_BATCH = 100;
    private static final int CHUNK_MULTIPLE = 256 << 10;

    private record Stored(ByteBuffer content, String encoding, long generation, Instant updated) {}

    private record Session(String name, ByteArrayOutputStream received) {}

    /** The object in a request with {@code uploadType=multipart}. */
    @SuppressWarnings("ArrayRecordComponent")
    record SmallUpload(String name, String encoding, byte[] content) {
        static SmallUpload of(HttpMessage request) {
            List<byte[]> parts = MimeParts.of(request);
            JsonNode metadata = parse(parts.get(0));
            return new SmallUpload(
                    metadata.get("name").asText(),
                    metadata.path("contentEncoding").asText(IDENTITY),
                    parts.get(1));
        }
    }

    private final String bucket;
    private final boolean obeysConditions;
    private final NavigableMap<String, Stored> objects =
            new TreeMap<>(Comparator.comparing(name -> name.getBytes(UTF_8), Arrays::compareUnsigned));
    private final List<Session> sessions = new ArrayList<>();
    private long generations;

    FakeGcs(String bucket, boolean obeysConditions) {
        this.bucket = bucket;
        this.obeysConditions = obeysConditions;
    }

    static HttpMessage error(int status, String reason, String message) {
        ObjectNode reply = JSON.createObjectNode();
        ObjectNode error = reply.putObject("error").put("code", status).put("message", message);
        error.putArray("errors")
                .addObject()
                .put("domain", "global")
                .put("reason", reason)
                .put("message", message);
        return json(status, reply);
    }

    @Override
    public synchronized HttpMessage answer(HttpMessage request) throws IOException {
        if (request.path().equals("/batch/storage/v1")) {
            return batch(request);
        }
        Matcher path = OBJECTS.matcher(request.path());
        if (!path.matches()) {
            return error(400, "invalid", "Not served: " + request);
        }
        if (!path.group(2).equals(bucket)) {
            return error(404, "notFound", "The specified bucket does not exist.");
        }
        String name = path.group(3);
        if (name != null && !objects.containsKey(name)) {
            String text = "No such object: " + bucket + "/" + name;
            // GCS words the errors of downloads as bare text, and calls that HTML.
            return request.method().equals("GET")
                    ? HttpMessage.reply(404, "text/html; charset=UTF-8", text)
                    : error(404, "notFound", text);
        }
        return switch (request.method()) {
            case "GET" -> name == null ? list(request) : download(request, requireNonNull(objects.get(name)));
            case "POST" ->
                "multipart".equals(request.parameter("uploadType")) ? create(request) : beginSession(request);
            case "PUT" -> continueSession(request);
            case "DELETE" -> {
                objects.remove(name);
                yield HttpMessage.reply(204);
            }
            default -> error(405, "methodNotAllowed", "Not served: " + request);
        };
    }

    /** A compressed object is sent as it is stored to a client that accepts that, and else unpacked and whole. */
    private static HttpMessage download(HttpMessage request, Stored stored) throws IOException {
        String generation = Long.toString(stored.generation());
        if (!generation.equals(Objects.requireNonNullElse(request.parameter("ifGenerationMatch"), generation))) {
            return conditionNotMet();
        }
        byte[] content = stored.content().array();
        HttpMessage reply;
        if (stored.encoding().equals(IDENTITY)) {
            reply = range(request, content);
        } else if (request.header("Accept-Encoding").contains(stored.encoding())) {
            reply = range(request, content).withHeader("Content-Encoding", stored.encoding());
        } else {
            reply = HttpMessage.reply(200).withBody(gunzip(content));
        }
        return reply.status() / 100 != 2
                ? reply.withoutHeader("Content-Encoding")
                : reply.withHeader("x-goog-generation", generation)
                        .withHeader("x-goog-stored-content-encoding", stored.encoding())
                        .withHeader("x-goog-stored-content-length", Integer.toString(content.length))
                        .withHeader("x-goog-hash", "crc32c=" + crc32c(content));
    }

    private static HttpMessage range(HttpMessage request, byte[] content) {
        if (request.header("Range").isEmpty()) {
            return HttpMessage.reply(200).withBody(content);
        }
        String[] ends = request.header("Range").substring("bytes=".length()).split("-", -1);
        long from = ends[0].isEmpty() ? Math.max(0, content.length - Long.parseLong(ends[1])) : Long.parseLong(ends[0]);
        long to = ends[0].isEmpty() || ends[1].isEmpty()
                ? content.length
                : Math.min(content.length, Long.parseLong(ends[1]) + 1);
        if (from >= to) {
            return error(416, "requestedRangeNotSatisfiable", "The requested range cannot be satisfied.");
        }
        return HttpMessage.reply(206)
                .withHeader("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + content.length)
                .withBody(Arrays.copyOfRange(content, (int) from, (int) to));
    }

    private HttpMessage create(HttpMessage request) {
        SmallUpload upload = SmallUpload.of(request);
        if (obeysConditions
                && "0".equals(request.parameter("ifGenerationMatch"))
                && objects.containsKey(upload.name())) {
            return conditionNotMet();
        }
        return store(upload.name(), upload.encoding(), upload.content());
    }

    private static HttpMessage conditionNotMet() {
        return error(412, "conditionNotMet", "At least one of the pre-conditions you specified did not hold.");
    }

    private HttpMessage beginSession(HttpMessage request) throws IOException {
        boolean zipped = request.header("Content-Encoding").equals("gzip");
        byte[] metadata = zipped ? gunzip(request.body()) : request.body();
        sessions.add(new Session(parse(metadata).get("name").asText(), new ByteArrayOutputStream()));
        String query = "?uploadType=resumable&upload_id=" + (sessions.size() - 1);
        return HttpMessage.reply(200)
                .withHeader("Location", "http://" + request.header("Host") + request.path() + query);
    }

    /** Like GCS, this skips bytes that it already has, and answers a repeat of the last request with the object. */
    private HttpMessage continueSession(HttpMessage request) {
        Session session = sessions.get(Integer.parseInt(requireNonNull(request.parameter("upload_id"))));
        ByteArrayOutputStream received = session.received();
        Matcher range = CONTENT_RANGE.matcher(request.header("Content-Range"));
        byte[] chunk = request.body();
        boolean last = range.matches() && !range.group(2).equals("*");
        int known = range.group(1) == null ? 0 : received.size() - Integer.parseInt(range.group(1));
        if (known < 0 || (!last && chunk.length % CHUNK_MULTIPLE != 0)) {
            return error(400, "invalid", "Bad Content-Range: " + range.group());
        }
        if (known < chunk.length) {
            received.write(chunk, known, chunk.length - known);
        }
        return last && received.size() == Integer.parseInt(range.group(2))
                ? store(session.name(), IDENTITY, received.toByteArray())
                : HttpMessage.reply(308).withHeader("Range", "bytes=0-" + (received.size() - 1));
    }

    private HttpMessage list(HttpMessage request) {
        String prefix = Objects.requireNonNullElse(request.parameter("prefix"), "");
        String start = Stream.of(request.parameter("pageToken"), request.parameter("startOffset"), prefix)
                .filter(Objects::nonNull)
                .max(objects.comparator())
                .orElseThrow();
        boolean shallow = request.parameter("delimiter") != null;
        ObjectNode page = JSON.createObjectNode();
        if (Objects.requireNonNullElse(request.parameter("fields"), "kind").matches("(.*,)?kind(,.*)?")) {
            page.put("kind", "storage#objects");
        }
        ArrayNode items = JSON.createArrayNode();
        Set<String> folders = new LinkedHashSet<>();
        for (Map.Entry<String, Stored> object : objects.tailMap(start, true).entrySet()) {
            String name = object.getKey();
            String folder = shallow ? name.substring(0, name.indexOf('/', prefix.length()) + 1) : "";
            if (!name.startsWith(prefix)) {
                break;
            } else if (items.size() + folders.size() == PAGE_SIZE && !folders.contains(folder)) {
                page.put("nextPageToken", name);
                break;
            } else if (folder.isEmpty()) {
                items.add(describe(name, object.getValue()));
            } else {
                folders.add(folder);
            }
        }
        // GCS leaves out a list that is empty.
        if (!items.isEmpty()) {
            page.set("items", items);
        }
        folders.forEach(folder -> page.withArray("prefixes").add(folder));
        return json(200, page);
    }

    private HttpMessage batch(HttpMessage request) throws IOException {
        List<byte[]> calls = MimeParts.of(request);
        if (calls.size() > MAX_BATCH) {
            return error(400, "invalid", "A batch holds at most " + MAX_BATCH + " calls");
        }
        ByteArrayOutputStream replies = new ByteArrayOutputStream();
        for (byte[] call : calls) {
            replies.write("--batch\r\nContent-Type: application/http\r\n\r\n".getBytes(UTF_8));
            answer(HttpMessage.readHead(new ByteArrayInputStream(call))).writeTo(replies);
            replies.write("\r\n".getBytes(UTF_8));
        }
        replies.write("--batch--\r\n".getBytes(UTF_8));
        return HttpMessage.reply(200)
                .withHeader("Content-Type", "multipart/mixed; boundary=batch")
                .withBody(replies.toByteArray());
    }

    private HttpMessage store(String name, String encoding, byte[] content) {
        Stored stored = new Stored(
                ByteBuffer.wrap(content), encoding, ++generations, Instant.now().truncatedTo(ChronoUnit.MILLIS));
        objects.put(name, stored);
        return json(200, describe(name, stored));
    }

    private ObjectNode describe(String name, Stored stored) {
        return JSON.createObjectNode()
                .put("bucket", bucket)
                .put("name", name)
                .put("generation", Long.toString(stored.generation()))
                .put("size", Integer.toString(stored.content().capacity()))
                .put("updated", stored.updated().toString());
    }

    private static byte[] gunzip(byte[] packed) throws IOException {
        return new GZIPInputStream(new ByteArrayInputStream(packed)).readAllBytes();
    }

    private static String crc32c(byte[] content) {
        CRC32C crc = new CRC32C();
        crc.update(content);
        return Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(Integer.BYTES)
                        .putInt((int) crc.getValue())
                        .array());
    }

    private static JsonNode parse(byte[] metadata) {
        try {
            return JSON.readTree(metadata);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static HttpMessage json(int status, JsonNode body) {
        return HttpMessage.reply(status, "application/json; charset=UTF-8", body.toString());
    }
}
