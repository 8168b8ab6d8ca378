package io.ticklake.importer.internal.find;

import io.ticklake.error.InvalidInputException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * An argument with wildcards.
 *
 * @param prefix the text before the first wildcard
 * @param depth how many levels below the root a match can lie
 */
record Glob(String prefix, List<PathMatcher> matchers, int depth) {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    /** Empty if the text has no wildcard. */
    static Optional<Glob> of(String text) {
        Matcher wildcard = WILDCARD.matcher(text);
        if (!wildcard.find()) {
            return Optional.empty();
        }
        String pattern = text.substring(text.lastIndexOf('/', wildcard.start()) + 1);
        try {
            // As in a shell, **/ also stands for no folder at all.
            List<PathMatcher> matchers = Stream.of(pattern, pattern.replace("**/", ""))
                    .map(each -> FileSystems.getDefault().getPathMatcher("glob:" + each))
                    .toList();
            int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
            return Optional.of(new Glob(text.substring(0, wildcard.start()), matchers, depth));
        } catch (PatternSyntaxException e) {
            throw invalid(text, e);
        }
    }

    static InvalidInputException invalid(String text, Exception cause) {
        return new InvalidInputException("'" + text + "' is neither a path nor a glob", cause);
    }

    /** The folder before the first wildcard: empty, or ending in a slash. */
    String root() {
        return prefix.substring(0, prefix.lastIndexOf('/') + 1);
    }

    /** Whether it takes a path that is relative to the root. */
    boolean matches(Path relative) {
        return matchers.stream().anyMatch(matcher -> matcher.matches(relative));
    }
}
