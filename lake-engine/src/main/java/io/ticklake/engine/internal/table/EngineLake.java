package io.ticklake.engine.internal.table;

import io.ticklake.Copy;
import io.ticklake.Lake;
import io.ticklake.Maintenance;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.SourceOptions;
import io.ticklake.Stored;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.Usage;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.internal.arrow.ArrowInput;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.engine.internal.copy.LakeCopy;
import io.ticklake.engine.internal.foreign.SourceOpener;
import io.ticklake.engine.internal.live.JournalFolders;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.engine.internal.scan.FileFolder;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.FooterCache;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.engine.internal.upkeep.Maintainer;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.write.Target;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.internal.SpecFit;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.internal.UriSecrets;
import io.ticklake.txlog.internal.TableLog;
import io.ticklake.txlog.internal.TableLogs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A store, and what its tables share. */
public final class EngineLake implements Lake, BulkAccess {
    private static final Pattern TABLE_NAME = Pattern.compile("(?!\\.\\.?$)[^/\\\\\\p{Cntrl}]{1,200}");

    private final ObjectStore store;
    private final boolean ownsStore;
    private final Resources resources;
    private final FooterCache footers;
    private final Meter meter = new Meter();
    private final TableLogs logs;

    public EngineLake(ObjectStore store, boolean ownsStore, LakeOptions options) {
        this.store = store;
        this.ownsStore = ownsStore;
        this.resources = new Resources(options, store.readHints());
        this.footers = new FooterCache(resources.cacheBytes());
        this.logs = new TableLogs(store, options.clock(), meter, resources::runInBackground);
    }

    @Override
    public Resources resources() {
        return resources;
    }

    @Override
    public String locate(String name) {
        return store.locate(checked(name));
    }

    @Override
    public Table createTable(String name, TableSpec spec) {
        return new EngineTable(this, name, logs.create(checked(name), spec));
    }

    @Override
    public Table createTable(String name, TickSource rows) {
        return createTable(name, rows, table -> {
            table.append(rows);
            return table;
        });
    }

    @Override
    public <T> T createTable(String name, TickSource rows, Function<Table, T> firstWrite) {
        TableLog log = logs.create(checked(name), new SourceRows(rows).newSpec());
        try {
            return firstWrite.apply(new EngineTable(this, name, log));
        } catch (UnknownOutcomeException e) {
            // The commit may yet land, and then needs its table.
            throw e;
        } catch (RuntimeException | Error e) {
            dropAfter(e, name, log);
            throw e;
        }
    }

    @Override
    public Stored store(String name, TickSource rows) {
        return new QueryStore(this, name, rows).run();
    }

    @Override
    public Table createTableIfAbsent(String name, TableSpec spec) {
        TableLog log = openLog(name).orElseGet(() -> createOrOpen(name, spec));
        TableSpec found = log.known().spec();
        SpecFit.difference(spec, found)
                .or(() -> SpecFit.differenceInMeaning(spec, found))
                .ifPresent(difference -> {
                    throw new AlreadyExistsException("There is a table at " + store.locate(name) + " already, but "
                            + difference + "; open it as it is, or choose another name");
                });
        return new EngineTable(this, name, log);
    }

    @Override
    public void dropTable(String name) {
        Optional<Path> folder = JournalFolders.localFolderOf(store.locate(checked(name)));
        if (!logs.drop(name)) {
            throw new NotFoundException("There is no table at " + store.locate(name));
        }
        folder.ifPresent(EmptyFolders::removeWithin);
    }

    @Override
    public Table table(String name) {
        return findTable(name).orElseThrow(() -> new NotFoundException("There is no table at " + store.locate(name)));
    }

    @Override
    public Optional<Table> findTable(String name) {
        return openLog(name).map(log -> new EngineTable(this, name, log));
    }

    @Override
    public Scan scan(String name, SourceOptions options) {
        return new SourceOpener(resources, store, footers, meter).open(checked(name), options);
    }

    @Override
    public Scan scan(ObjectStore other, String key, SourceOptions options) {
        resources.requireOpen();
        // The lake's cache knows files by their keys, which mean other files in another store.
        return new SourceOpener(resources, other, new FooterCache(resources.cacheBytes()), meter).open(key, options);
    }

    @Override
    public TickSource source(TableSpec spec, Callable<? extends ArrowReader> batches) {
        return PlannedSource.of(ArrowInput.of(spec, batches), resources);
    }

    @Override
    public List<String> tableNames() {
        resources.requireOpen();
        return store.listFolders("", meter).stream().filter(logs::exists).toList();
    }

    @Override
    public SortedMap<String, Long> tag(String name, Map<String, String> metadata) {
        return LakeTags.tag(this, name, metadata);
    }

    @Override
    public List<String> untag(String name) {
        return LakeTags.untag(ownTables(tableNames()), name);
    }

    @Override
    public List<Maintenance.Report> maintain(Maintenance options) {
        return Maintainer.maintain(this, options);
    }

    @Override
    public boolean isTableItself() {
        return logs.exists("");
    }

    @Override
    public List<Copy.Report> copyTo(Lake destination, Copy options, BiConsumer<String, TickLakeException> onFailure) {
        return LakeCopy.run(this, destination, options, onFailure);
    }

    @Override
    public Usage usage() {
        return meter.usage();
    }

    @Override
    public void close() {
        try {
            resources.close();
        } finally {
            if (ownsStore) {
                store.close();
            }
        }
    }

    @Override
    public String toString() {
        return store.locate("");
    }

    /** The logs of a lake that is to get a table of this name. */
    static TableLogs logsFor(Lake lake, String name) {
        if (!(lake instanceof EngineLake engine)) {
            throw new InvalidInputException("Only what TickLake.open gives can be used here, not a "
                    + lake.getClass().getName());
        }
        engine.checked(name);
        return engine.logs;
    }

    FileSet fileSet(String table, TableSpec spec, List<FileEntry> files) {
        return new FileSet(resources, new FileFolder(store, table + "/", footers, meter), SourceSpec.of(spec), files);
    }

    Target target(String table, TableSpec spec, PhysicalNames names) {
        return new Target(resources, store, table + "/", spec, names, meter);
    }

    private Optional<TableLog> openLog(String name) {
        return logs.open(checked(name));
    }

    /** Takes back a table whose first write has failed, even for an interrupt, unless another writer has used it. */
    private void dropAfter(Throwable failure, String name, TableLog log) {
        boolean interrupted = Thread.interrupted();
        try {
            if (log.dropIfUnwritten()) {
                JournalFolders.localFolderOf(store.locate(name)).ifPresent(EmptyFolders::removeWithin);
            }
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private TableLog createOrOpen(String name, TableSpec spec) {
        try {
            return logs.create(name, spec);
        } catch (AlreadyExistsException e) {
            return logs.open(name).orElseThrow(() -> e);
        }
    }

    /** Those of these tables that TickLake made, by name. Other Delta tables in the folder are not ours to write to. */
    Map<String, TableLog> ownTables(List<String> names) {
        Map<String, TableLog> tables = new TreeMap<>();
        names.forEach(
                name -> openLog(name).filter(log -> log.known().hasSpec()).ifPresent(log -> tables.put(name, log)));
        return tables;
    }

    private String checked(String name) {
        resources.requireOpen();
        UriSecrets.refuseInName(name);
        if (!TABLE_NAME.matcher(name).matches()) {
            throw new InvalidInputException("'" + name
                    + "' cannot name a table: a name is one folder, of 1 to 200 characters and without slashes");
        }
        return name;
    }
}
