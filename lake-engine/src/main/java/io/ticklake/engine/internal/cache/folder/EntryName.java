package io.ticklake.engine.internal.cache.folder;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names the rows of one key from one time to another, both included. The entry's file is {@code KEY/FIRST_LAST}.
 *
 * @param key a hash of all else that decides the rows
 */
public record EntryName(String key, long first, long last) {
    private static final Pattern TIMES = Pattern.compile("(\\p{XDigit}{1,16})_(\\p{XDigit}{1,16})");

    /** The entries of a key that are there now. */
    static List<EntryName> allOf(Path root, String key) {
        String[] files = root.resolve(key).toFile().list();
        List<EntryName> names = new ArrayList<>();
        for (String file : files == null ? new String[0] : files) {
            Matcher times = TIMES.matcher(file);
            if (times.matches()) {
                names.add(new EntryName(
                        key, Long.parseUnsignedLong(times.group(1), 16), Long.parseUnsignedLong(times.group(2), 16)));
            }
        }
        return names;
    }

    /** Whether it has all the rows of another. */
    boolean covers(EntryName other) {
        return key.equals(other.key) && first <= other.first && other.last <= last;
    }

    Path fileIn(Path root) {
        return root.resolve(key).resolve(times());
    }

    @Override
    public String toString() {
        return key + "_" + times();
    }

    private String times() {
        return Long.toHexString(first) + "_" + Long.toHexString(last);
    }
}
