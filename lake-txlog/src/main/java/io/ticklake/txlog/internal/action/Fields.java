package io.ticklake.txlog.internal.action;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Typed access to a JSON object or a checkpoint record. An absent field and a null one are the same. A required field
 * that is missing or of another type is an IllegalArgumentException, to which the caller adds the file's name.
 */
public record Fields(Map<?, ?> values) {
    public static Fields of(@Nullable Object object) {
        if (object instanceof Map<?, ?> map) {
            return new Fields(map);
        }
        throw new IllegalArgumentException("expected an object, but found " + object);
    }

    public @Nullable Object get(String name) {
        return values.get(name);
    }

    public String string(String name) {
        if (get(name) instanceof String text) {
            return text;
        }
        throw missing("string", name);
    }

    public @Nullable String optionalString(String name) {
        return get(name) instanceof String text ? text : null;
    }

    public long number(String name) {
        if (get(name) instanceof Long number) {
            return number;
        }
        throw missing("64-bit integer", name);
    }

    /** A number from 0 to the largest int. */
    public int count(String name) {
        long number = number(name);
        if (number < 0 || number > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("'" + name + "' cannot be " + number);
        }
        return (int) number;
    }

    public @Nullable Long optionalNumber(String name) {
        return get(name) instanceof Long number ? number : null;
    }

    public boolean flag(String name, boolean absent) {
        return get(name) instanceof Boolean flag ? flag : absent;
    }

    /** A nested object, empty if there is none. */
    public Fields object(String name) {
        return new Fields(get(name) instanceof Map<?, ?> map ? map : Map.of());
    }

    /** An array, empty if there is none. */
    public List<?> list(String name) {
        return get(name) instanceof List<?> list ? list : List.of();
    }

    public List<String> strings(String name) {
        return list(name).stream().map(String::valueOf).toList();
    }

    /** A nested object's values as text, without the nulls. */
    public Map<String, String> stringMap(String name) {
        Map<String, String> map = new HashMap<>();
        object(name).values.forEach((key, value) -> {
            if (value != null) {
                map.put(key.toString(), value.toString());
            }
        });
        return Map.copyOf(map);
    }

    private IllegalArgumentException missing(String type, String name) {
        return new IllegalArgumentException("'" + name + "' must be a " + type + ", but is " + get(name));
    }
}
