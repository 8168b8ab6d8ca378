package io.ticklake.importer;

import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.OnDuplicate;
import io.ticklake.Partitioning;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.TickKey;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.export.internal.OutputPath;
import io.ticklake.importer.internal.find.Inputs;
import io.ticklake.importer.internal.load.Destination;
import io.ticklake.importer.internal.load.LoadOptions;
import io.ticklake.importer.internal.load.TableOptions;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.internal.Locations;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads delimited text, JSON Lines, Parquet, Arrow IPC and pandas HDF5 files, packed or not, and Delta tables into a
 * table, which it creates if there is none. Immutable: each refinement returns a new importer.
 *
 * <pre>{@code
 * ImportResult result = Importer.into(lake, "trades").mapping(Mapping.preset("binance")).load("downloads/*.zip");
 * }</pre>
 *
 * <p>Files are read in parallel and committed in chunks, each file whole or not at all. Ticks arrive in the order of
 * the inputs, then of their lines, whatever the threads. The table records each file in the commit that holds its rows,
 * so a load that is run again, after a crash or with new files, takes only what is missing.
 */
public final class Importer {
    private final Lake lake;
    private final BulkAccess engine;
    private final String name;
    private final Choices choices;

    /** Changed only before an importer is made of them. */
    private static final class Choices {
        Mapping mapping = Mapping.automatic();

        @Nullable
        Session session;

        TableSpec template = TableSpec.trades();

        @Nullable
        TickKey key;

        Map<String, String> metadata = Map.of();
        boolean remember;
        boolean addColumns;
        boolean again;
        boolean force;
        boolean skipBrokenFiles;

        @Nullable
        Filter replaced;

        @Nullable
        Path rejectFile;

        @Nullable
        ObjectStore store;

        long commitBytes = 512L << 20;
        Consumer<ImportProgress> listener = progress -> {};
        Consumer<ImportResult> failureListener = done -> {};

        Choices copy() {
            Choices copy = new Choices();
            copy.mapping = mapping;
            copy.session = session;
            copy.template = template;
            copy.key = key;
            copy.metadata = metadata;
            copy.remember = remember;
            copy.addColumns = addColumns;
            copy.again = again;
            copy.force = force;
            copy.store = store;
            copy.skipBrokenFiles = skipBrokenFiles;
            copy.replaced = replaced;
            copy.rejectFile = rejectFile;
            copy.commitBytes = commitBytes;
            copy.listener = listener;
            copy.failureListener = failureListener;
            return copy;
        }
    }

    private Importer(Lake lake, String name, Choices choices) {
        this.engine = BulkAccess.of(lake);
        this.lake = lake;
        this.name = name;
        this.choices = choices;
    }

    /** An importer into the table of this name. It works on the lake's threads and within its memory budget. */
    public static Importer into(Lake lake, String table) {
        return new Importer(lake, table, new Choices());
    }

    /** Says how the files' columns become the table's; {@link Mapping#automatic()} by default. */
    public Importer mapping(Mapping value) {
        return with(next -> next.mapping = value);
    }

    /** Makes this import's mapping the one that the table remembers, in place of that of its first import. */
    public Importer remember(boolean value) {
        return with(next -> next.remember = value);
    }

    /** Adds to the table the columns that the files bring beyond its own, where they would otherwise be refused. */
    public Importer addColumns(boolean value) {
        return with(next -> next.addColumns = value);
    }

    /**
     * Gives a new table its trading day. By default that runs from midnight in the mapping's {@link Mapping#zone zone},
     * or else in the zone that the file records, or in UTC. An existing table keeps its own.
     */
    public Importer session(Session value) {
        return with(next -> next.session = value);
    }

    /** Gives a new table its partitioning, which is by day otherwise. An existing table keeps its own. */
    public Importer partitioning(Partitioning value) {
        return with(next -> next.template = next.template.partitioning(value));
    }

    /** Says how a new table writes its files. An existing table keeps its own way. */
    public Importer fileOptions(FileOptions value) {
        return with(next -> next.template = next.template.fileOptions(value));
    }

    /**
     * Gives a new table a {@link TableSpec#key(List, OnDuplicate) key}, so that files which overlap store each tick once.
     * An existing table must have this very key. A table's own key is honoured without this call.
     */
    public Importer key(List<String> columns, OnDuplicate onDuplicate) {
        return with(next -> next.key = new TickKey(columns, onDuplicate));
    }

    /** Gives each commit of the load these keys and values; see {@link io.ticklake.Commit#metadata()}. */
    public Importer metadata(Map<String, String> values) {
        return with(next -> next.metadata = Map.copyOf(values));
    }

    /** Also loads the files that the table has recorded, which adds their rows a second time unless it has a key. */
    public Importer again(boolean value) {
        return with(next -> next.again = value);
    }

    /**
     * Deletes the rows that match and loads the files, recorded or not, in one commit. Every new row must match, every
     * file must have rows, and none can be skipped as broken. Unless it is {@link #force forced}, it is refused if most
     * symbols that lose rows get none back.
     */
    public Importer replace(Filter rows) {
        return with(next -> next.replaced = rows);
    }

    /** Lets {@link #replace} leave most of the symbols whose rows it removes without any. */
    public Importer force(boolean value) {
        return with(next -> next.force = value);
    }

    /**
     * Takes the inputs as keys, folders and globs in this store, and not as paths and URIs. The caller closes the store
     * after the load.
     */
    public Importer from(ObjectStore store) {
        return with(next -> next.store = store);
    }

    /**
     * Appends bad rows to this CSV file and goes on, where a bad row would otherwise stop its file. A load refuses a
     * file that lies in a table, or that holds anything but rejected rows.
     */
    public Importer rejectsTo(Path file) {
        return with(next -> next.rejectFile = file);
    }

    /** Goes on after a file that cannot be loaded. None of its rows is committed, and a later load tries it again. */
    public Importer skipBrokenFiles(boolean value) {
        return with(next -> next.skipBrokenFiles = value);
    }

    /**
     * Commits once this many bytes of files are read; 512 MiB by default. Less loses less in a crash, and more leaves
     * fewer files.
     */
    public Importer commitEvery(long bytes) {
        return with(next -> next.commitBytes = bytes);
    }

    /** Reports progress after each block of rows, on the thread that called {@code load}. */
    public Importer onProgress(Consumer<ImportProgress> listener) {
        return with(next -> next.listener = listener);
    }

    /** Reports what a load has committed, just before it throws. A load that fails while it looks at its inputs may not call it. */
    public Importer onFailure(Consumer<ImportResult> listener) {
        return with(next -> next.failureListener = listener);
    }

    /** Loads files, folders and globs; see {@link #load(List)}. */
    public ImportResult load(String... inputs) {
        return load(List.of(inputs));
    }

    /** Loads files and folders; see {@link #load(List)}. */
    public ImportResult load(Path... inputs) {
        return load(Arrays.stream(inputs)
                .map(path -> Locations.requireLocal(path, "An input").toString())
                .toList());
    }

    /**
     * Loads files, folders and globs in the order given; what a folder or glob finds goes in natural order. Each is a
     * path, or a {@code file:}, {@code s3://} or {@code gs://} URI. A Delta table's folder gives its live rows, and
     * {@code -} is standard input.
     *
     * @throws io.ticklake.error.TickLakeException naming the file, and the line, column and value of a bad row. Nothing of that file or a
     *     later one is committed. Earlier ones are, unless rows were to be replaced.
     */
    public ImportResult load(List<String> inputs) {
        try (Inputs found = find(inputs)) {
            return destination(found).load(choices.listener, choices.failureListener);
        }
    }

    /** Shows what a load would make of the first file, up to this many rows, and writes nothing. */
    public ImportPreview preview(List<String> inputs, int rows) {
        try (Inputs found = find(inputs)) {
            return destination(found).preview(rows);
        }
    }

    private Inputs find(List<String> inputs) {
        if (choices.rejectFile != null) {
            OutputPath.of(choices.rejectFile).requireApartFrom(engine.locate(name));
        }
        return Inputs.find(inputs, choices.store, engine, name, choices.rejectFile);
    }

    private Importer with(Consumer<Choices> change) {
        Choices next = choices.copy();
        change.accept(next);
        return new Importer(lake, name, next);
    }

    private Destination destination(Inputs found) {

        TableOptions table =
                new TableOptions(choices.template, choices.session, choices.key, choices.addColumns, choices.remember);
        LoadOptions load = new LoadOptions(
                choices.again,
                choices.replaced,
                choices.force,
                choices.rejectFile,
                choices.skipBrokenFiles,
                choices.commitBytes,
                choices.metadata);
        return new Destination(lake, name, table, choices.mapping.settings(), load, found);
    }
}
