package io.ticklake.store.internal;

import io.ticklake.error.InvalidInputException;
import java.net.URI;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the locations that users type. */
public final class Locations {
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+)://");

    private Locations() {}

    /** The folder that a path or a {@code file:} URI names. */
    public static Path localPath(String location) {
        if (location.isBlank()) {
            throw new InvalidInputException("The location is empty: give a folder, or an s3:// or gs:// URI");
        }
        try {
            if (location.regionMatches(true, 0, "file:", 0, 5)) {
                return Path.of(URI.create(location.replace(" ", "%20")));
            }
            Matcher scheme = SCHEME.matcher(location);
            if (scheme.lookingAt()) {
                throw new InvalidInputException("There is no store for " + scheme.group()
                        + " locations: give a folder, or an s3:// or gs:// URI");
            }
            return Path.of(location);
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("'" + location + "' is not a folder's path or URI: " + e.getMessage(), e);
        }
    }
}
