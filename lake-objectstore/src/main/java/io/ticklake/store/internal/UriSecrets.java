package io.ticklake.store.internal;

import io.ticklake.error.InvalidInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses or hides the parts of a URI that carry secrets: a user name or password, and a query. The error never repeats the
 * text, so this check comes before any other that would.
 */
public final class UriSecrets {
    /**
     * One slash after the scheme is enough, as {@code Path.of} leaves no more. A password may hold slashes, as AWS's do.
     * An {@code @} after a plain host or bucket is part of the path, as it is in {@code file:/trades@3}.
     */
    private static final Pattern USER =
            Pattern.compile("(?is)\\w\\w(://|(?<!file):/(?!/))[^/:@]*+(@|:.*@)|file:/[^/:@]*+:[^/@]*+@");

    /** A {@code #} alone may be part of a key, as in the futures symbol {@code ES#}. */
    private static final Pattern QUERY = Pattern.compile("(?s)\\w\\w:/.*(\\?[^/]|#[^/=]++=)");

    private static final Pattern BARE_QUERY = Pattern.compile("\\?[^?=]++=");

    private static final Pattern VERSION = Pattern.compile("@\\d++\\W*+$");

    private UriSecrets() {}

    /**
     * Refuses text in which a URI holds a secret.
     *
     * @param subject what the text is, to start the message
     */
    public static void refuseIn(String text, String subject) {
        if (USER.matcher(text).find()) {
            throw refusal(subject, "a user name or password");
        } else if (QUERY.matcher(text).find()) {
            throw refusal(subject, "a query");
        }
    }

    /** As above for a table's name, which may be the end of a URI with the query left on it. */
    public static void refuseInName(String name) {
        refuseIn(name, "The name");
        if (BARE_QUERY.matcher(name).find()) {
            throw refusal("The name", "a query");
        }
    }

    /** A location without its secrets, as a store of the user's own may give them. A closing {@code @VERSION} stays. */
    public static String hiddenIn(String location) {
        Matcher version = VERSION.matcher(location);
        int end = version.find() ? version.start() : location.length();
        String uri = location.substring(0, end);
        boolean user = USER.matcher(uri).find();
        if (QUERY.matcher(uri).find()) {
            // A password may hold a ? and a query an @, so with both nothing after the scheme is safe.
            uri = user ? uri.replaceFirst("(?s)(:/++).*", "$1***") : uri.replaceFirst("(?s)([?#]).*", "$1***");
        } else if (user) {
            uri = uri.replaceFirst("(?s)(:/++).*@", "$1***@");
        }
        return uri + location.substring(end);
    }

    private static InvalidInputException refusal(String subject, String part) {
        return new InvalidInputException(subject + " holds " + part
                + " of a URI, which is not repeated here. Leave it out: credentials come from the environment");
    }
}
