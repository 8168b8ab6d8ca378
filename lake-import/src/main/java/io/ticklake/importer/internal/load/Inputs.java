package io.ticklake.importer.internal.load;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import io.ticklake.export.internal.OutputPath;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.RealPaths;
import io.ticklake.store.internal.UriSecrets;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The files that a list of files, folders and globs names, each once and in the order of loading. */
public record Inputs(List<Input> files, List<String> notes) {
    private static final Pattern NOT_DATA = Pattern.compile("(?i)(readme|license)(\\..*)?|.*~|~\\$.*|#.*#"
            + "|.*\\.(checksum|md5|sha\\d*|crc|json|md|pdf|html?|log|preset|part|tmp|crdownload|bak|orig|swp)");
    /** With what Hadoop, Spark and macOS leave beside data. */
    private static final Pattern HIDDEN =
            Pattern.compile("\\..*|_SUCCESS|_temporary|_(common_|spark_)?metadata|_(started|committed)_.*|__MACOSX");

    /** A file of rejected rows is never an input, although it may lie in a folder that is. */
    public static Inputs find(List<String> inputs, @Nullable Path rejectFile) {
        if (inputs.isEmpty()) {
            throw new InvalidInputException("Name at least one file to import");
        }
        List<String> local = inputs.stream().map(Inputs::local).toList();
        Map<Path, Input> files = new LinkedHashMap<>();
        List<String> notes = new ArrayList<>();
        Tables tables = new Tables();
        for (String input : local) {
            for (Input file : filesOf(input, tables, notes)) {
                files.putIfAbsent(file.realPath(), file);
            }
        }
        leaveOutRejects(files, rejectFile, notes);
        if (rejectFile != null) {
            RejectFile.requireUsable(rejectFile, files.values());
        }
        StrayDataFiles.refuse(files.values(), Set.copyOf(local));
        requireOneFormOfEach(files.values());
        notes.addAll(Series.gaps(files.values().stream().map(Input::path).toList()));
        return new Inputs(List.copyOf(files.values()), notes);
    }

    /** Refuses an output that is one of the inputs, or that their folders and globs would find once it is written. */
    public static void requireApart(OutputPath output, List<String> inputs) {
        for (String input : inputs.stream().map(Inputs::local).toList()) {
            Glob glob = Glob.of(input).orElse(null);
            if (glob == null) {
                output.requireApartFrom(Path.of(input));
            } else if (output.namesBelow(glob.root(), glob.depth()).stream().anyMatch(glob::matches)) {
                throw output.refusal("the input " + input + " would take it too; name a file that it does not match");
            }
        }
    }

    static byte[] firstBytes(Path file, int count) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return bytes.readNBytes(count);
        }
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

    /** An input as a local path or glob. */
    private static String local(String input) {
        UriSecrets.refuseIn(input, "An input");
        Glob glob = Locations.isFileUri(input) ? null : Glob.of(input).orElse(null);
        if (glob == null) {
            return Locations.localPath(input, "An input").toString();
        }
        Locations.requireLocal(glob.root(), "An input");
        return input;
    }

    private static void leaveOutRejects(Map<Path, Input> files, @Nullable Path own, List<String> notes) {
        List<Path> rejects = files.keySet().stream().filter(RejectFile::isOne).toList();
        if (rejects.size() == files.size()) {
            throw new InvalidInputException("The reject file " + rejects.get(0) + " cannot also be the input");
        }
        rejects.forEach(files::remove);
        List<Path> others = rejects.stream()
                .filter(file -> own == null || !file.equals(RealPaths.of(own)))
                .toList();
        if (!others.isEmpty()) {
            notes.add("Files of rejected rows were left out: " + firstAndCount(others));
        }
    }

    private static List<Input> filesOf(String input, Tables tables, List<String> notes) {
        try {
            List<Input> files = new ArrayList<>();
            for (Path path : expand(input, tables, notes)) {
                files.add(Input.of(path));
            }
            return files;
        } catch (IOException | UncheckedIOException e) {
            throw new StorageException("Cannot list " + input + ": " + e, false, e);
        }
    }

    private static List<Path> expand(String input, Tables tables, List<String> notes) throws IOException {
        Glob glob = Glob.of(input).orElse(null);
        List<Path> found;
        if (glob != null) {
            found = outsideTables(input, matches(glob), tables, notes);
            found = input.endsWith("*") ? dataAmong(found, notes) : found;
        } else if (Files.isDirectory(Path.of(input))) {
            found = dataAmong(outsideTables(input, walk(Path.of(input), Integer.MAX_VALUE), tables, notes), notes);
        } else {
            found = Files.exists(Path.of(input)) ? List.of(Path.of(input)) : List.of();
            found = input.endsWith(".parquet") ? outsideTables(input, found, tables, notes) : found;
        }
        if (found.isEmpty()) {
            throw new NotFoundException("No file was found at " + input);
        }
        return found;
    }

    private static List<Path> matches(Glob glob) throws IOException {
        return !Files.isDirectory(glob.root())
                ? List.of()
                : walk(glob.root(), glob.depth()).stream()
                        .filter(path -> glob.matches(glob.root().relativize(path)))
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
