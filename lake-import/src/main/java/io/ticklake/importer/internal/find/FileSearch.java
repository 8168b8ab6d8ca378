package io.ticklake.importer.internal.find;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import io.ticklake.importer.internal.json.JsonSource;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.importer.internal.unpack.Members;
import io.ticklake.importer.internal.unpack.NaturalOrder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses the files of ticks among those that one folder or glob finds. */
record FileSearch(String text, Argument argument, Path tempDir, List<String> notes) {
    /** How many of the other files a document is compared with. */
    private static final int MAX_COMPARED = 20;

    /**
     * How a file starts.
     *
     * @param firstLine or the first key, if it is JSON
     * @param objectLines see {@link JsonSource#objectLines}
     */
    private record Start(String firstLine, long objectLines) {}

    /** A file that the argument names outright. */
    FileInput named(String file) throws IOException {
        if (file.endsWith(".parquet")) {
            outsideTables(List.of(file));
        }
        return open(file);
    }

    /** In natural order. A glob that ends in an extension takes all that it matches. */
    List<FileInput> run() throws IOException {
        List<String> found = outsideTables(
                argument.search().stream().sorted(NaturalOrder::compare).toList());
        boolean choosesByName = text.endsWith("*") || Glob.of(text).isEmpty() || new File(text).exists();
        List<FileInput> files = new ArrayList<>();
        for (String file : choosesByName ? dataAmong(found) : found) {
            files.add(open(file));
        }
        if (files.isEmpty()) {
            throw new NotFoundException("No file " + (found.isEmpty() ? "" : "of ticks ") + "was found at " + text);
        }
        return files;
    }

    /** A table among other files is left out, as it may be the one that they go into. A table alone is refused. */
    private List<String> outsideTables(List<String> files) {
        List<String> tables = files.stream()
                .flatMap(file -> argument.tableAround(file).stream())
                .distinct()
                .toList();
        List<String> outside = files.stream()
                .filter(file -> argument.tableAround(file).isEmpty())
                .toList();
        if (!tables.isEmpty() && outside.isEmpty()) {
            throw new InvalidInputException(text + " leads into the Delta table " + tables.get(0)
                    + ", of whose files only its log knows which count; import " + tables.get(0) + " itself");
        } else if (!tables.isEmpty()) {
            notes.add("Tables were left out, as each is imported only by its own name: "
                    + FileNames.firstAndCount(tables));
        }
        return outside;
    }

    private List<String> dataAmong(List<String> files) {
        Set<String> data = new HashSet<>();
        List<String> documents = new ArrayList<>();
        for (String file : files) {
            String path = file.replace(File.separatorChar, '/');
            if (!FileNames.isReadmeOrChecksum(path) && !FileNames.isBackupOrPartial(path)) {
                (FileNames.isDocument(path) ? documents : data).add(file);
            }
        }
        if (!documents.isEmpty()) {
            data.addAll(holdingTicks(
                    documents, files.stream().filter(data::contains).toList()));
        }
        List<String> others =
                files.stream().filter(file -> !data.contains(file)).toList();
        if (!others.isEmpty()) {
            notes.add("Documents, checksums, backups and unfinished files were left out: "
                    + FileNames.firstAndCount(others));
        }
        return files.stream().filter(data::contains).toList();
    }

    /**
     * The files that are named as documents but hold ticks: a {@code .json} file of several JSON lines, or of one if there
     * is nothing else to load; and any that starts as a file of ticks does.
     */
    private List<String> holdingTicks(List<String> documents, List<String> data) {
        Map<String, Start> starts = new HashMap<>();
        documents.forEach(file -> startOf(file).ifPresent(start -> starts.put(file, start)));
        Set<String> known = new HashSet<>();
        data.stream().limit(MAX_COMPARED).forEach(file -> startOf(file).ifPresent(start -> known.add(start.firstLine)));
        known.addAll(firstKeys(starts, 2));
        if (known.isEmpty() && data.isEmpty()) {
            known.addAll(firstKeys(starts, 1));
        }
        return documents.stream()
                .filter(file -> starts.containsKey(file) && known.contains(starts.get(file).firstLine))
                .toList();
    }

    /** Those of the {@code .json} files that have at least so many JSON lines. */
    private static List<String> firstKeys(Map<String, Start> starts, int lines) {
        return starts.entrySet().stream()
                .filter(file -> file.getKey().toLowerCase(Locale.ROOT).endsWith(".json")
                        && file.getValue().objectLines >= lines)
                .map(file -> file.getValue().firstLine)
                .toList();
    }

    /** Empty for an empty file, and for one that cannot be unpacked: if it is loaded, that is what reports it. */
    private Optional<Start> startOf(String file) {
        try (Members members = open(file).members()) {
            Member first = requireNonNull(members.next());
            return JsonSource.firstKey(first)
                    .or(() -> new String(first.head(), ISO_8859_1)
                            .lines()
                            .filter(line -> !line.isBlank())
                            .findFirst())
                    .map(line -> new Start(line, JsonSource.objectLines(first)));
        } catch (StorageException e) {
            throw e;
        } catch (IOException | RuntimeException unreadable) {
            return Optional.empty();
        }
    }

    private FileInput open(String file) throws IOException {
        return FileInput.of(argument.open(file), tempDir);
    }
}
