package io.ticklake.cli;

import io.ticklake.store.internal.UriSecrets;
import java.util.regex.Pattern;

/** What is checked before the command line is parsed, since the parser's errors repeat any argument. */
final class Arguments {
    /** Quoted text that follows a condition's column, where a URI is a value and no location. */
    private static final Pattern FILTER_TEXT =
            Pattern.compile("(?i)((?:[=<>(,]|\\b(?:between|and)\\s)\\s*)(?:'[^']*')++");

    private Arguments() {}

    /** Refuses an argument in which a URI holds a secret, by its position alone. */
    static void refuseSecrets(String... args) {
        for (int i = 0; i < args.length; i++) {
            UriSecrets.refuseIn(FILTER_TEXT.matcher(args[i]).replaceAll("$1"), "Argument " + (i + 1));
        }
    }
}
