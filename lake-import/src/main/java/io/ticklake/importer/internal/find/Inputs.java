package io.ticklake.importer.internal.find;

import static java.util.Objects.requireNonNull;

import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.export.internal.OutputPath;
import io.ticklake.importer.internal.convert.RejectFile;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.unpack.Blob;
import io.ticklake.importer.internal.unpack.FileBlob;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.RealPaths;
import io.ticklake.store.internal.UriSecrets;
import io.ticklake.store.internal.bucket.BucketLocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an import's arguments name, each once and in the order of loading. It holds stores open until it is closed. */
public final class Inputs implements AutoCloseable {
    private final BulkAccess engine;
    private final Path tempDir;
    private final @Nullable ObjectStore store;
    private final Map<String, Input> byLocation = new LinkedHashMap<>();
    private final Set<String> namedOutright = new HashSet<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<String, ObjectStore> buckets = new HashMap<>();
    private @Nullable Blob standardInput;
    private List<Input> files = List.of();

    private Inputs(BulkAccess engine, @Nullable ObjectStore store) {
        this.engine = engine;
        this.tempDir = engine.resources().options().tempDir();
        this.store = store;
    }

    /**
     * Searches the arguments. A file of rejected rows is never an input, although it may lie in a folder that is.
     *
     * @param store the store whose keys the arguments are, or null if they are paths and URIs
     * @param table the name of the table that they go into
     */
    public static Inputs find(
            List<String> arguments,
            @Nullable ObjectStore store,
            BulkAccess engine,
            String table,
            @Nullable Path rejectFile) {
        if (arguments.isEmpty()) {
            throw new InvalidInputException("Name at least one file to import");
        }
        arguments.forEach(argument -> UriSecrets.refuseIn(argument, "An input"));
        Inputs inputs = new Inputs(engine, store);
        try {
            arguments.forEach(inputs::add);
            inputs.check(engine.locate(table), rejectFile);
            return inputs;
        } catch (RuntimeException e) {
            inputs.close();
            throw e;
        }
    }

    /** Refuses an output that is one of the inputs, or that their folders and globs would find once it is written. */
    public static void requireApart(OutputPath output, List<String> arguments) {
        arguments.stream()
                .filter(argument ->
                        !argument.equals(StoredFile.StandardInput.NAME) && !BucketLocation.isBucket(argument))
                .forEach(argument -> new LocalArgument(argument).requireApart(output));
    }

    public List<Input> files() {
        return files;
    }

    /** What was left out, and what seems to be missing. */
    public List<String> notes() {
        return notes;
    }

    @Override
    public void close() {
        buckets.values().forEach(ObjectStore::close);
        try {
            if (standardInput != null) {
                standardInput.close();
            }
        } catch (IOException e) {
            throw FileErrors.named("standard input", e);
        }
    }

    private void add(String text) {
        try {
            if (text.equals(StoredFile.StandardInput.NAME)) {
                addStandardInput();
                return;
            }
            Argument argument = parse(text);
            Optional<TableInput> table = argument.table(engine);
            if (table.isPresent()) {
                byLocation.putIfAbsent(table.get().location(), table.get());
                return;
            }
            Optional<String> file = argument.file();
            FileSearch search = new FileSearch(text, argument, tempDir, notes);
            for (FileInput found : file.isPresent() ? List.of(search.named(file.get())) : search.run()) {
                byLocation.putIfAbsent(found.file().location(), found);
                if (file.isPresent()) {
                    namedOutright.add(found.file().location());
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw new StorageException("Cannot list " + text + ": " + e, false, e);
        }
    }

    private Argument parse(String text) {
        if (store != null) {
            // A folder keeps the checks of a disk, and its files their receipts.
            return Locations.onDisk(store.locate(""))
                    .<Argument>map(root -> new LocalArgument(root + "/" + text))
                    .orElseGet(() -> new StoreArgument(requireNonNull(store), text));
        } else if (!BucketLocation.isBucket(text)) {
            return new LocalArgument(text);
        }
        BucketLocation location = BucketLocation.parse(text);
        String bucket = location.scheme() + "://" + location.bucket();
        return new StoreArgument(buckets.computeIfAbsent(bucket, Stores::open), location.prefix());
    }

    private void addStandardInput() {
        try {
            if (standardInput == null) {
                standardInput = FileBlob.spool(System.in, tempDir);
                StoredFile copy = new StoredFile.StandardInput(standardInput);
                byLocation.put(copy.location(), FileInput.of(copy, tempDir));
                namedOutright.add(copy.location());
            }
        } catch (IOException | StorageException e) {
            throw FileErrors.named("standard input", e);
        }
    }

    private void check(String target, @Nullable Path rejectFile) {
        String location = Locations.onDisk(target)
                .map(path -> RealPaths.of(path).toString())
                .orElse(target);
        if (byLocation.get(location) instanceof TableInput) {
            throw new InvalidInputException(
                    target + " cannot be imported into itself, which would double its ticks; name another table");
        }
        leaveOutRejects(rejectFile);
        List<StoredFile> stored = storedFiles();
        if (rejectFile != null) {
            RejectFile.requireUsable(rejectFile, localPaths());
        }
        StrayDataFiles.refuse(stored, namedOutright);
        notes.addAll(NumberedSeries.gaps(stored.stream().map(StoredFile::label).toList()));
        files = List.copyOf(byLocation.values());
    }

    private void leaveOutRejects(@Nullable Path own) {
        List<Path> rejects = new ArrayList<>();
        for (Path path : localPaths()) {
            if (RejectFile.isOne(path)) {
                rejects.add(RealPaths.of(path));
            }
        }
        if (rejects.isEmpty()) {
            return;
        } else if (rejects.size() == byLocation.size()) {
            throw new InvalidInputException("The reject file " + rejects.get(0) + " cannot also be the input");
        }
        rejects.forEach(file -> byLocation.remove(file.toString()));
        List<String> others = rejects.stream()
                .filter(file -> own == null || !file.equals(RealPaths.of(own)))
                .map(Path::toString)
                .toList();
        if (!others.isEmpty()) {
            notes.add("Files of rejected rows were left out: " + FileNames.firstAndCount(others));
        }
    }

    private List<StoredFile> storedFiles() {
        List<StoredFile> stored = new ArrayList<>();
        for (Input input : byLocation.values()) {
            if (input instanceof FileInput found) {
                stored.add(found.file());
            }
        }
        return stored;
    }

    private List<Path> localPaths() {
        List<Path> paths = new ArrayList<>();
        for (StoredFile file : storedFiles()) {
            if (file instanceof StoredFile.Local local) {
                paths.add(local.path());
            }
        }
        return paths;
    }
}
