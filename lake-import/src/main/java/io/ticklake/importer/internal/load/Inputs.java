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
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The files that a list of files, folders and globs names, each once and in the order of loading. */
public record Inputs(List<Input> files, List<String> notes) {
    private static final Pattern GLOB = Pattern.compile("[*?\\[{]");
    private static final Pattern NOT_DATA = Pattern.compile("(?i)(readme|license)(\\..*)?|.*~|~\\$.*|#.*#"
            + "|.*\\.(checksum|md5|sha\\d*|crc|json|md|pdf|html?|log|preset|part|tmp|crdownload|bak|orig|swp)");
    /** With what Hadoop, Spark and macOS leave beside data. */
    private static final Pattern HIDDEN =
            Pattern.compile("\\..*|_SUCCESS|_temporary|_(common_|spark_)?metadata|_(started|committed)_.*|__MACOSX");

    /** The reject file is never an input, although it may lie in a folder that is. */
    public static Inputs find(List<String> inputs, @Nullable Path rejectFile) {
        if (inputs.isEmpty()) {
            throw new InvalidInputException("Name at least one file to import");
        }
        Map<Path, Input> files = new LinkedHashMap<>();
        List<String> notes = new ArrayList<>();
        Tables tables = new Tables();
        for (String input : inputs) {
            try {
                for (Path path : expand(input, tables, notes)) {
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
        requireOneFormOfEach(files.values());
        notes.addAll(Series.gaps(files.values().stream().map(Input::path).toList()));
        return new Inputs(List.copyOf(files.values()), notes);
    }

    /** Names the first, and counts the others. */
    static String firstAndCount(List<Path> paths) {
        return paths.get(0) + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
    }

    static boolean isData(String fileName) {
        return !NOT_DATA.matcher(fileName).matches();
    }

    private static void requireOneFormOfEach(Collection<Input> files) {
        Map<String, Input> byPlace = new HashMap<>();
        for (Input file : files) {
            Input twin = byPlace.putIfAbsent(file.place(), file);
            if (twin != null) {
                throw new InvalidInputException(
                        twin.path() + " and " + file.path() + " are named as two forms of one "
                                + "file, whose ticks would load twice; choose one form, as in 'FOLDER/*.csv', or rename one file");
            }
        }
    }

    private static List<Path> expand(String input, Tables tables, List<String> notes) throws IOException {
        Matcher glob = GLOB.matcher(input);
        List<Path> found;
        if (glob.find() && !new File(input).exists()) {
            found = outsideTables(input, matches(input, glob.start()), tables, notes);
            found = input.endsWith("*") ? dataAmong(found, notes) : found;
        } else if (Files.isDirectory(Path.of(input))) {
            found = dataAmong(outsideTables(input, walk(Path.of(input), Integer.MAX_VALUE), tables, notes), notes);
        } else {
            found = Files.exists(Path.of(input)) ? List.of(Path.of(input)) : List.of();
            found = input.endsWith(".parquet") ? outsideTables(input, found, tables, notes) : found;
        }
        if (found.isEmpty()) {
            throw new NotFoundException("No file was found at " + input
                    + (input.contains("://") ? "; only local files can be imported" : ""));
        }
        return found;
    }

    private static List<Path> matches(String glob, int firstWildcard) throws IOException {
        int slash = glob.lastIndexOf('/', firstWildcard);
        Path root = Path.of(glob.substring(0, slash + 1));
        String pattern = glob.substring(slash + 1);
        // As in a shell, **/ also stands for no folder at all.
        List<PathMatcher> matchers = Stream.of(pattern, pattern.replace("**/", ""))
                .map(each -> FileSystems.getDefault().getPathMatcher("glob:" + each))
                .toList();
        int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
        return !Files.isDirectory(root)
                ? List.of()
                : walk(root, depth).stream()
                        .filter(path -> matchers.stream().anyMatch(matcher -> matcher.matches(root.relativize(path))))
                        .toList();
    }

    /** A table among other files is left out, as it may be the one that they go into. A table alone is refused. */
    private static List<Path> outsideTables(String input, List<Path> files, Tables tables, List<String> notes) {
        List<Path> met = files.stream()
                .flatMap(file -> tables.around(file).stream())
                .distinct()
                .toList();
        List<Path> outside =
                files.stream().filter(file -> tables.around(file).isEmpty()).toList();
        if (!met.isEmpty() && outside.isEmpty()) {
            throw Tables.refusal(input, met.get(0));
        } else if (!met.isEmpty()) {
            notes.add("Tables were left out: " + firstAndCount(met));
        }
        return outside;
    }

    private static List<Path> dataAmong(List<Path> files, List<String> notes) {
        Map<Boolean, List<Path>> byKind = files.stream()
                .collect(Collectors.partitioningBy(
                        path -> isData(path.getFileName().toString())));
        List<Path> others = byKind.getOrDefault(false, List.of());
        if (!others.isEmpty()) {
            notes.add("Files that by their names hold no ticks were left out: " + firstAndCount(others));
        }
        return byKind.getOrDefault(true, List.of());
    }

    /** The files below a folder in natural order, without hidden ones. */
    private static List<Path> walk(Path root, int depth) throws IOException {
        try (Stream<Path> paths = Files.walk(root, depth, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(path -> Files.isRegularFile(path) && !isHidden(root.relativize(path)))
                    .sorted(Comparator.comparing(Path::toString, Series::naturalOrder))
                    .toList();
        }
    }

    private static boolean isHidden(Path relative) {
        return StreamSupport.stream(relative.spliterator(), false)
                .anyMatch(name -> HIDDEN.matcher(name.toString()).matches());
    }
}
