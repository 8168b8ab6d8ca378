package io.ticklake.importer.internal.load;

import io.ticklake.error.InvalidInputException;
import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * An input with wildcards.
 *
 * @param root the folder before the first wildcard
 * @param depth how many levels below the root a match can lie
 */
record Glob(Path root, List<PathMatcher> matchers, int depth) {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    /** Empty if the input has no wildcard, or a file has that very name. */
    static Optional<Glob> of(String input) {
        Matcher wildcard = WILDCARD.matcher(input);
        if (!wildcard.find() || new File(input).exists()) {
            return Optional.empty();
        }
        int slash = input.lastIndexOf('/', wildcard.start());
        try {
            return Optional.of(of(Path.of(input.substring(0, slash + 1)), input.substring(slash + 1)));
        } catch (InvalidPathException | PatternSyntaxException e) {
            throw new InvalidInputException("'" + input + "' is neither a path nor a glob", e);
        }
    }

    private static Glob of(Path root, String pattern) {
        // As in a shell, **/ also stands for no folder at all.
        List<PathMatcher> matchers = Stream.of(pattern, pattern.replace("**/", ""))
                .map(each -> FileSystems.getDefault().getPathMatcher("glob:" + each))
                .toList();
        int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
        return new Glob(root, matchers, depth);
    }

    /** Whether it takes a path that is relative to the root. */
    boolean matches(Path relative) {
        return matchers.stream().anyMatch(matcher -> matcher.matches(relative));
    }
}
