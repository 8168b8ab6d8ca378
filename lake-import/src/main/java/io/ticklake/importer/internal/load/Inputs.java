package io.ticklake.importer.internal.load;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that a list of files, folders and globs names, each once and in the order of loading. */
public record Inputs(List<Input> files, List<String> notes) {
    private static final Pattern GLOB = Pattern.compile("[*?\\[{]");
    private static final Pattern NOT_DATA = Pattern.compile(
            "(?i)(readme|license)(\\..*)?|.*\\.(checksum|md5|sha\\d*|crc|json|md|pdf|html?|log|preset|part|tmp|crdownload)");

    /** The reject file is never an input, although it may lie in a folder that is. */
    public static Inputs find(List<String> inputs, @Nullable Path rejectFile) {
        if (inputs.isEmpty()) {
            throw new InvalidInputException("Name at least one file to import");
        }
        Map<Path, Input> files = new LinkedHashMap<>();
        List<String> notes = new ArrayList<>();
        for (String input : inputs) {
            try {
                for (Path path : expand(input, notes)) {
                    Input file = Input.of(path);
                    if (rejectFile == null || !Files.exists(rejectFile) || !Files.isSameFile(rejectFile, path)) {
                        files.putIfAbsent(file.realPath(), file);
                    }
                }
            } catch (IOException | UncheckedIOException e) {
                throw new StorageException("Cannot list " + input + ": " + e, false, e);
            } catch (InvalidPathException | PatternSyntaxException e) {
                throw new InvalidInputException("'" + input + "' is neither a path nor a glob", e);
            }
        }
        if (files.isEmpty()) {
            throw new InvalidInputException("The reject file " + rejectFile + " cannot also be the input");
        }
        notes.addAll(Series.gaps(files.values().stream().map(Input::path).toList()));
        return new Inputs(List.copyOf(files.values()), notes);
    }

    private static List<Path> expand(String input, List<String> notes) throws IOException {
        Matcher glob = GLOB.matcher(input);
        List<Path> found;
        if (glob.find() && !new File(input).exists()) {
            int slash = input.lastIndexOf('/', glob.start());
            Path root = Path.of(input.substring(0, slash + 1));
            String pattern = input.substring(slash + 1);
            // As in a shell, **/ also stands for no folder at all.
            List<PathMatcher> matchers = Stream.of(pattern, pattern.replace("**/", ""))
                    .map(each -> FileSystems.getDefault().getPathMatcher("glob:" + each))
                    .toList();
            int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
            found = !Files.isDirectory(root)
                    ? List.of()
                    : walk(root, depth).stream()
                            .filter(path ->
                                    matchers.stream().anyMatch(matcher -> matcher.matches(root.relativize(path))))
                            .toList();
        } else if (Files.isDirectory(Path.of(input))) {
            Map<Boolean, List<Path>> byKind = walk(Path.of(input), Integer.MAX_VALUE).stream()
                    .collect(Collectors.partitioningBy(
                            path -> isData(path.getFileName().toString())));
            List<Path> others = byKind.getOrDefault(false, List.of());
            if (!others.isEmpty()) {
                notes.add("Files that by their names hold no ticks were left out: " + others.get(0)
                        + (others.size() > 1 ? " and " + (others.size() - 1) + " more" : ""));
            }
            found = byKind.getOrDefault(true, List.of());
        } else {
            found = Files.exists(Path.of(input)) ? List.of(Path.of(input)) : List.of();
        }
        if (found.isEmpty()) {
            throw new NotFoundException("No file was found at " + input
                    + (input.contains("://") ? "; only local files can be imported" : ""));
        }
        return found;
    }

    static boolean isData(String fileName) {
        return !NOT_DATA.matcher(fileName).matches();
    }

    /** The files below a folder in natural order, without hidden ones and without the insides of tables. */
    private static List<Path> walk(Path root, int depth) throws IOException {
        try (Stream<Path> paths = Files.walk(root, depth, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(path -> Files.isRegularFile(path) && !isHidden(root, path))
                    .sorted(Comparator.comparing(Path::toString, Series::naturalOrder))
                    .toList();
        }
    }

    private static boolean isHidden(Path root, Path file) {
        Path at = root;
        for (Path name : root.relativize(file)) {
            if (Files.exists(at.resolve("_delta_log"))
                    || name.toString().matches("\\..*|_SUCCESS|_(common_)?metadata|__MACOSX")) {
                return true;
            }
            at = at.resolve(name);
        }
        return false;
    }
}
