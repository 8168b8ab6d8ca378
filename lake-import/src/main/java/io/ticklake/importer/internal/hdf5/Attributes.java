package io.ticklake.importer.internal.hdf5;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jhdf.api.Attribute;
import io.jhdf.api.Node;
import io.jhdf.object.datatype.StringData;
import java.io.IOException;
import java.nio.ByteBuffer;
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
