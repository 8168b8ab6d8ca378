package io.ticklake.importer;

import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.table.EngineLake;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.importer.internal.load.Inputs;
import io.ticklake.importer.internal.load.Load;
import io.ticklake.importer.internal.load.LoadOptions;
import io.ticklake.importer.internal.load.Sampling;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads delimited text (plain, gzip, zstd or zip), Parquet, Arrow IPC and pandas HDF5 files into a table, which it
 * creates if there is none. Not thread-safe.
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
    private static final long DEFAULT_COMMIT_BYTES = 512L << 20;

    private final Lake lake;
    private final String name;
    private Mapping mapping = Mapping.automatic();
    private TableSpec template = TableSpec.trades();
    private boolean again;
    private boolean skipBrokenFiles;
    private @Nullable Filter replaced;
    private @Nullable Path rejectFile;
    private long commitBytes = DEFAULT_COMMIT_BYTES;
    private Consumer<ImportProgress> listener = progress -> {};

    private Importer(Lake lake, String name) {
        this.lake = lake;
        this.name = name;
    }

    public static Importer into(Lake lake, String table) {
        return new Importer(lake, table);
    }

    public Importer mapping(Mapping value) {
        mapping = value;
        return this;
    }

    /** Gives a new table the session, partitioning and file options of this spec. Its columns come from the files. */
    public Importer newTableLike(TableSpec spec) {
        template = TableSpec.trades()
                .session(spec.session())
                .partitioning(spec.partitioning())
                .fileOptions(spec.fileOptions());
        return this;
    }

    /** Also loads the files that the table has recorded, which adds their rows a second time. */
    public Importer again(boolean value) {
        again = value;
        return this;
    }

    /**
     * Deletes the rows that match and loads the files, recorded or not, in one commit. Every new row must match, every
     * file must have rows, and none can be skipped as broken.
     */
    public Importer replace(Filter rows) {
        replaced = rows;
        return this;
    }

    /** Appends bad rows to this CSV file and goes on, where a bad row would otherwise stop its file. */
    public Importer rejectsTo(Path file) {
        rejectFile = file;
        return this;
    }

    /** Goes on after a file that cannot be loaded. None of its rows is committed, and a later load tries it again. */
    public Importer skipBrokenFiles(boolean value) {
        skipBrokenFiles = value;
        return this;
    }

    /** Commits once this many bytes of files are read; 512 MiB by default. Less loses less in a crash, more leaves fewer files. */
    public Importer commitEvery(long bytes) {
        commitBytes = bytes;
        return this;
    }

    /** Is told of progress after each block of rows, on the loading thread. */
    public Importer onProgress(Consumer<ImportProgress> value) {
        listener = value;
        return this;
    }

    /** See {@link #load(List)}. */
    public ImportResult load(String... inputs) {
        return load(List.of(inputs));
    }

    /** See {@link #load(List)}. */
    public ImportResult load(Path... inputs) {
        return load(Arrays.stream(inputs).map(Path::toString).toList());
    }

    /**
     * Loads files, folders and globs in the order given; what a folder or glob finds goes in natural order.
     *
     * @throws io.ticklake.error.TickLakeException naming the file, and the line, column and value of a bad row. Nothing of
     *     that file or a later one is committed. Earlier ones are, unless rows were to be replaced.
     */
    public ImportResult load(List<String> inputs) {
        Inputs found = Inputs.find(inputs, rejectFile);
        LoadOptions options = options();
        Table table = lake.findTable(name).orElseGet(() -> create(Sampling.specOf(found.files(), template, options)));
        return new Load(table, ((EngineLake) lake).resources(), options, listener).run(found);
    }

    /** Shows what a load would make of the first file, and writes nothing. */
    public ImportPreview preview(List<String> inputs, int rows) {
        Inputs found = Inputs.find(inputs, rejectFile);
        TableSpec spec = lake.findTable(name)
                .map(table -> table.snapshot().spec())
                .orElseGet(() -> Sampling.specOf(found.files(), template, options()));
        return Sampling.preview(found, spec, options(), rows);
    }

    private LoadOptions options() {
        return new LoadOptions(mapping::settingsFor, again, replaced, rejectFile, skipBrokenFiles, commitBytes);
    }

    private Table create(TableSpec spec) {
        try {
            return lake.createTable(name, spec);
        } catch (AlreadyExistsException e) {
            // Another load came first.
            return lake.findTable(name).orElseThrow(() -> e);
        }
    }
}
