package io.ticklake.engine.internal.table;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.SourceOptions;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Usage;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.internal.foreign.SourceOpener;
import io.ticklake.engine.internal.scan.FooterCache;
import io.ticklake.engine.internal.scan.Source;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.write.Target;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.internal.UriSecrets;
import io.ticklake.txlog.internal.TableLog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A store, and what its tables share. */
public final class EngineLake implements Lake {
    private static final Pattern TABLE_NAME = Pattern.compile("(?!\\.\\.?$)[^/\\\\\\p{Cntrl}]{1,200}");

    private final ObjectStore store;
    private final boolean ownsStore;
    private final Resources resources;
    private final FooterCache footers;
    private final Meter meter = new Meter();

    public EngineLake(ObjectStore store, boolean ownsStore, LakeOptions options) {
        this.store = store;
        this.ownsStore = ownsStore;
        this.resources = new Resources(options, store.readHints());
        this.footers = new FooterCache(resources.cacheBytes());
    }

    /** The lake's threads and memory, for an importer to share. */
    public Resources resources() {
        return resources;
    }

    /** The path or URI of the table of this name, which need not exist. */
    public String locate(String name) {
        return store.locate(checked(name));
    }

    @Override
    public Table createTable(String name, TableSpec spec) {
        return new EngineTable(
                this,
                name,
                TableLog.create(store, checked(name), spec, resources.options().clock(), meter));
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
    public List<String> tableNames() {
        resources.requireOpen();
        return store.listFolders("", meter).stream().filter(this::hasLog).toList();
    }

    @Override
    public SortedMap<String, Long> tag(String name) {
        return LakeTags.tag(ownTables(), name);
    }

    @Override
    public List<String> untag(String name) {
        return LakeTags.untag(ownTables(), name);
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

    Source source(String table, TableSpec spec, List<FileEntry> files) {
        return new Source(resources, store, footers, table + "/", spec, files, meter);
    }

    Target target(String table, TableSpec spec) {
        return new Target(resources, store, table + "/", spec, meter);
    }

    private Optional<TableLog> openLog(String name) {
        return TableLog.open(store, checked(name), resources.options().clock(), meter);
    }

    /** The tables that TickLake made, by name. Other Delta tables in the folder are not ours to write to. */
    private Map<String, TableLog> ownTables() {
        Map<String, TableLog> logs = new TreeMap<>();
        tableNames()
                .forEach(name ->
                        openLog(name).filter(log -> log.known().hasSpec()).ifPresent(log -> logs.put(name, log)));
        return logs;
    }

    private boolean hasLog(String folder) {
        try (Stream<ObjectInfo> entries = store.list(folder + "/_delta_log/", "", meter)) {
            return entries.findFirst().isPresent();
        }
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
