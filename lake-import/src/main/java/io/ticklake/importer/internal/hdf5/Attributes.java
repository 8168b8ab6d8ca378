package io.ticklake.importer.internal.hdf5;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jhdf.api.Attribute;
import io.jhdf.api.Node;
import io.jhdf.object.datatype.StringData;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A node's attributes as PyTables stores them: plain strings and numbers as such, anything else as a pickle. */
final class Attributes {
    private Attributes() {}

    static @Nullable Object value(Node node, String name) throws IOException {
        Attribute attribute = node.getAttribute(name);
        if (attribute == null || attribute.isEmpty()) {
            return null;
        }
        if (!(attribute.getDataType() instanceof StringData string)) {
            return attribute.getData();
        }
        ByteBuffer buffer = attribute.getBuffer().duplicate();
        byte[] bytes = new byte[Math.min(string.getSize(), buffer.remaining())];
        buffer.get(bytes);
        // Text is marked as UTF-8; Python 2 left it unmarked, like a pickle, which always ends in a full stop.
        boolean pickled = !string.getCharset().equals(UTF_8) && bytes.length > 0 && bytes[bytes.length - 1] == '.';
        return pickled ? Pickles.read(bytes) : new String(bytes, UTF_8).replace("\0", "");
    }

    /** The attribute as text, which is empty if it is absent or None. */
    static String text(Node node, String name) throws IOException {
        return Objects.toString(value(node, name), "");
    }

    /**
     * The name of a zone that is stored as text or as a pickled object. pytz and zoneinfo make theirs from the name, and
     * datetime from a timedelta of days and seconds. Null for any other.
     */
    static @Nullable String zoneName(@Nullable Object zone) {
        Object first =
                zone instanceof Pickles.Instance made && !made.arguments.isEmpty() ? made.arguments.get(0) : zone;
        if (first instanceof Pickles.Instance delta
                && delta.arguments.size() > 1
                && delta.arguments.get(0) instanceof Integer days
                && delta.arguments.get(1) instanceof Integer seconds) {
            return ZoneOffset.ofTotalSeconds(days * 86_400 + seconds).getId();
        }
        return first instanceof String name ? name : null;
    }

    /** A Python list or tuple; empty for anything else. */
    static List<?> list(@Nullable Object value) {
        return value instanceof Object[] tuple
                ? Arrays.asList(tuple)
                : value instanceof List<?> list ? list : List.of();
    }

    /** An entry of a Python dictionary, or null. */
    static @Nullable Object entry(@Nullable Object dictionary, String key) {
        return dictionary instanceof Map<?, ?> map ? map.get(key) : null;
    }
}
