package io.ticklake.store.internal.bucket;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.internal.Keys;
import io.ticklake.store.internal.UriSecrets;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A folder in a bucket. As in the clouds' own tools, the path is taken as typed, with no percent-decoding.
 *
 * @param prefix empty, or ending in {@code /}
 */
public record BucketLocation(String scheme, String bucket, String prefix) {
    /** One slash is enough to count, so that a URI mangled by {@code Path.of} never becomes a local folder. */
    private static final Pattern SCHEME = Pattern.compile("(?i)(s3|gs):/");

    private static final Pattern LOCATION = Pattern.compile("(?i)(s3|gs)://(\\w[\\w.-]{1,220}\\w)(?:/+(.*?))?/*");

    /** Whether a location is meant as one in a bucket, well formed or not. */
    public static boolean isBucket(String location) {
        return SCHEME.matcher(location).lookingAt();
    }

    /** Reads {@code s3://bucket/prefix} or {@code gs://bucket/prefix}. */
    public static BucketLocation parse(String location) {
        UriSecrets.refuseIn(location, "The location");
        Matcher parts = LOCATION.matcher(location);
        if (!parts.matches()) {
            throw new InvalidInputException(
                    location.contains("@")
                            ? "A bucket's location cannot hold credentials: they come from the environment"
                            : "'" + location + "' is not of the form s3://bucket/folder or gs://bucket/folder");
        }
        String path = Objects.requireNonNullElse(parts.group(3), "");
        if (!path.isEmpty() && !Keys.isValid(path)) {
            throw new InvalidInputException("'" + location + "' has a folder name that is empty, '.' or '..'");
        }
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        if (scheme.equals("s3") && parts.group(2).matches(".*--xa?-s3")) {
            throw new UnsupportedFeatureException(location
                    + " is in an S3 directory bucket, which cannot list keys in order: use a general purpose bucket");
        }
        return new BucketLocation(scheme, parts.group(2), path.isEmpty() ? "" : path + "/");
    }

    /** Refuses a location in another cloud. */
    public BucketLocation requireScheme(String wanted) {
        if (!scheme.equals(wanted)) {
            throw new InvalidInputException("This client serves " + wanted + ":// locations, not " + locate(""));
        }
        return this;
    }

    /** A key's URI. */
    public String locate(String key) {
        String uri = scheme + "://" + bucket + "/" + prefix + key;
        return key.isEmpty() ? uri.substring(0, uri.length() - 1) : uri;
    }

    /** The name in the bucket of a key's object. */
    String name(String key) {
        return prefix + Keys.check(key);
    }
}
