package io.ticklake.txlog.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.CorruptDataException;
import io.ticklake.txlog.internal.action.FileAction;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The log names files by URI. This is the one place where a key is escaped and unescaped, once each way. */
public final class UriPaths {
    private static final Pattern ABSOLUTE = Pattern.compile("^(?:/|[A-Za-z][A-Za-z0-9+.-]*:/)");
    private static final Pattern LOCAL_SCHEME = Pattern.compile("^file:/+");
    private static final Pattern HADOOP_S3_SCHEME = Pattern.compile("^s3[an]:");

    private final String root;

    /** For the table whose folder has this path or URI. */
    public UriPaths(String tableLocation) {
        root = normalise(tableLocation.replace('\\', '/')) + "/";
    }

    public static String encode(String path) {
        return URLEncoder.encode(path, UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/")
                .replace("%3D", "=");
    }

    /** The key below the table's folder, or the whole location of a file that lies elsewhere. */
    public String decode(String uri) {
        String path = uri.indexOf('%') < 0 ? uri : unescape(uri);
        if (!isAbsolute(uri)) {
            return path.startsWith("./") ? path.substring(2) : path;
        }
        String location = normalise(path);
        return location.startsWith(root) ? location.substring(root.length()) : location;
    }

    /** What an action needs in the store, as {@link #decode} gives it: the data file, and any file that holds its vector. */
    public Stream<String> objectsOf(FileAction action) {
        return Stream.concat(
                Stream.of(decode(action.path())),
                Stream.ofNullable(action.vector()).flatMap(vector -> VectorCodec.pathOf(vector, this).stream()));
    }

    public static boolean isAbsolute(String path) {
        return ABSOLUTE.matcher(path).lookingAt();
    }

    private String unescape(String uri) {
        try {
            // A plus sign stands for a space only in forms.
            return URLDecoder.decode(uri.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new CorruptDataException("The log of " + root + " names the file " + uri + ", which is not a URI", e);
        }
    }

    private static String normalise(String location) {
        return HADOOP_S3_SCHEME
                .matcher(LOCAL_SCHEME.matcher(location).replaceFirst("/"))
                .replaceFirst("s3:");
    }
}
