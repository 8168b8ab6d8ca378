package io.ticklake.store.internal;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.store.ObjectStore;
import java.util.Comparator;

/** The rules for keys and ranges that every store follows. */
public final class Keys {
    /** The order of UTF-8 bytes, which is that of code points and not that of {@link String#compareTo}. */
    public static final Comparator<String> ORDER = Keys::compare;

    private Keys() {}

    /** Refuses a key that could name something outside its store, or that two stores would read differently. */
    public static String check(String key) {
        if (!isValid(key)) {
            throw new InvalidInputException(
                    "'" + key + "' is not a key: it must be names joined by '/', none of them empty, '.' or '..'");
        }
        return key;
    }

    /** Whether {@link #check} accepts a key. */
    public static boolean isValid(String key) {
        for (int start = 0; start <= key.length(); ) {
            int slash = key.indexOf('/', start);
            int end = slash < 0 ? key.length() : slash;
            if (key.regionMatches(start, "..", 0, end - start)) {
                return false;
            }
            start = end + 1;
        }
        return key.indexOf('\0') < 0;
    }

    /** Refuses a prefix that no key can have. */
    public static String checkPrefix(String prefix) {
        if (!isValid(prefix + "x")) {
            throw new InvalidInputException("No key starts with '" + prefix + "': a name in it is empty, '.' or '..'");
        }
        return prefix;
    }

    /** Refuses a prefix that is neither empty nor a folder's name followed by {@code /}. */
    public static String checkFolder(String prefix) {
        if (!prefix.isEmpty() && !prefix.endsWith("/")) {
            throw new InvalidInputException("The folder prefix '" + prefix + "' must end in '/'");
        }
        return checkPrefix(prefix);
    }

    /** A key or prefix up to and including its last {@code /}; empty if it has none. */
    public static String folderOf(String key) {
        return key.substring(0, key.lastIndexOf('/') + 1);
    }

    /** Refuses a negative range. Offsets and lengths come from stored files, so that means damage. */
    public static void checkRange(ObjectStore store, String key, long offset, int length) {
        if (offset < 0 || length < 0 || offset + length < 0) {
            throw new CorruptDataException(
                    store.locate(key) + " cannot have a range of " + length + " bytes at offset " + offset);
        }
    }

    /** The error for an object that is not there. */
    public static NotFoundException missing(String location) {
        return new NotFoundException(location + " does not exist");
    }

    /** The error for an object whose key another has taken. */
    public static NotFoundException replaced(String location) {
        return new NotFoundException(location + " has been replaced since this scan was made; make the scan again");
    }

    /** The error for a range that ends after its object does. */
    public static CorruptDataException tooShort(String location, long offset, int length) {
        return new CorruptDataException(location + " is cut short: it ends before byte " + (offset + length));
    }

    private static int compare(String a, String b) {
        int shared = Math.min(a.length(), b.length());
        for (int i = 0; i < shared; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return a.codePointAt(i) - b.codePointAt(i);
            }
        }
        return a.length() - b.length();
    }
}
