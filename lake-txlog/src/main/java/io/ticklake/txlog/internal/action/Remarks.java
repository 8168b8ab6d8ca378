package io.ticklake.txlog.internal.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.InvalidInputException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What a writer says about its commit: a message, and metadata as keys and values. */
public record Remarks(String message, Map<String, String> metadata) {
    public static final Remarks NONE = new Remarks("", Map.of());

    private static final int MAX_CHARS = 1 << 16;

    public Remarks {
        metadata = Collections.unmodifiableSortedMap(new TreeMap<>(metadata));
    }

    /** These remarks with another message, which must be short enough for a commit. */
    public Remarks withMessage(String text) {
        if (text.length() > MAX_CHARS) {
            throw new InvalidInputException(
                    "A commit message may have " + MAX_CHARS + " characters, not " + text.length());
        }
        return new Remarks(text, metadata);
    }

    /** These remarks with more metadata, which must come back from the log as it was given. */
    public Remarks withMetadata(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(metadata);
        all.putAll(more);
        for (Map.Entry<String, String> entry : all.entrySet()) {
            if (entry.getKey().isBlank() || !UTF_8.newEncoder().canEncode(entry.getKey() + " " + entry.getValue())) {
                throw new InvalidInputException(
                        "Metadata needs keys that are not blank, and valid Unicode; see the key '" + entry.getKey()
                                + "'");
            }
        }
        long chars = charsOf(all);
        if (chars > MAX_CHARS) {
            throw new InvalidInputException(
                    "A commit's metadata may have " + MAX_CHARS + " characters in all, not " + chars);
        }
        return new Remarks(message, all);
    }

    /** How many more characters of keys and values a commit can take. */
    public long metadataRoom() {
        return MAX_CHARS - charsOf(metadata);
    }

    private static long charsOf(Map<String, String> metadata) {
        return metadata.entrySet().stream()
                .mapToLong(entry -> entry.getKey().length() + entry.getValue().length())
                .sum();
    }
}
