package io.ticklake.store.internal;

import io.ticklake.error.InvalidInputException;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the locations that users type. A URI is never taken for a path, and one that holds a secret is refused. */
public final class Locations {
    /** One letter would be a Windows drive. */
    private static final String SCHEME = "\\s*([A-Za-z][A-Za-z0-9+.:-]+):";

    /** One slash is enough, as {@code Path.of} leaves no more. */
    private static final Pattern URI_START = Pattern.compile(SCHEME + "/");

    private static final Pattern SCHEME_AS_NAME = Pattern.compile(SCHEME);

    private Locations() {}

    /** The folder of a store that is not in a bucket, from a path or a {@code file:} URI. */
    public static Path localPath(String location) {
        UriSecrets.refuseIn(location, "The location");
        Matcher scheme = URI_START.matcher(location);
        if (location.isBlank()) {
            throw new InvalidInputException("The location is empty: give a folder, or an s3:// or gs:// URI");
        } else if (scheme.lookingAt() && !isFileUri(location)) {
            throw new InvalidInputException("There is no store for " + scheme.group(1)
                    + ":// locations: give a folder, or an s3:// or gs:// URI");
        }
        return localPath(location, "The location");
    }

    /**
     * What a path or a {@code file:} URI names.
     *
     * @param subject what the text is for, to start a message
     */
    public static Path localPath(String text, String subject) {
        UriSecrets.refuseIn(text, subject);
        try {
            return requireLocal(
                    isFileUri(text) ? Path.of(URI.create(text.replace(" ", "%20"))) : Path.of(text), subject);
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("'" + text + "' is not a path or a file: URI: " + e.getMessage(), e);
        }
    }

    /**
     * Refuses a path that was made from a URI, such as {@code s3:/bucket/key}. It may since have been resolved against a
     * folder, so a later name such as {@code s3:} counts too, unless there is such a folder.
     *
     * @param subject what the path is for, to start a message
     */
    public static Path requireLocal(Path path, String subject) {
        UriSecrets.refuseIn(path.toString(), subject);
        for (Path step = path; step != null; step = step.getParent()) {
            Matcher scheme = SCHEME_AS_NAME.matcher(String.valueOf(step.getFileName()));
            if (scheme.matches() && (step.getParent() == null || !Files.isDirectory(step))) {
                throw new InvalidInputException(
                        subject + " must be a local path, not a URI that starts with " + scheme.group(1) + ":/");
            }
        }
        return path;
    }

    /** The path of a location that a store has given, unless that is in a bucket or in memory. */
    public static Optional<Path> onDisk(String located) {
        return Optional.of(new File(located)).filter(File::isAbsolute).map(File::toPath);
    }

    /** Whether text is meant as a {@code file:} URI, well formed or not. */
    public static boolean isFileUri(String text) {
        return text.regionMatches(true, 0, "file:", 0, 5);
    }
}
