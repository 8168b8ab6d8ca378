package io.ticklake.cli;

import io.ticklake.store.internal.UriSecrets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What is done to the text of arguments, beside picocli's parsing. */
final class Arguments {
    /** Quoted text that follows a condition's column, where a URI is a value and no location. */
    private static final Pattern FILTER_TEXT =
            Pattern.compile("(?i)((?:[=<>(,]|\\b(?:between|and|like|when|then|else)\\s)\\s*)(?:'[^']*')++");

    private Arguments() {}

    /** Refuses an argument in which a URI holds a secret, by its position alone. It precedes the parser, whose errors repeat any argument. */
    static void refuseSecrets(String... args) {
        for (int i = 0; i < args.length; i++) {
            UriSecrets.refuseIn(FILTER_TEXT.matcher(args[i]).replaceAll("$1"), "Argument " + (i + 1));
        }
    }

    /** Splits at the commas that are outside parentheses and quotes. */
    static List<String> splitExpressions(String text) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        char openQuote = 0;
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (openQuote != 0) {
                openQuote = letter == openQuote ? 0 : openQuote;
            } else if (letter == '\'' || letter == '"') {
                openQuote = letter;
            } else if (letter == '(' || letter == ')') {
                depth += letter == '(' ? 1 : -1;
            } else if (letter == ',' && depth == 0) {
                parts.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        parts.add(text.substring(start).strip());
        return parts;
    }
}
