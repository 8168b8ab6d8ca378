package io.ticklake.importer.internal.find;

import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.SourceOptions;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.NotFoundException;
import io.ticklake.importer.internal.columnar.DeltaSource;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectStore;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.TableLog;
import java.io.File;
import java.util.List;
import java.util.function.Predicate;

/**
 * A Delta table at one version, whoever wrote it.
 *
 * @param location the same however the table was named
 * @param files those to read: all of the version's, unless the ledger has chosen the new ones
 */
public record TableInput(
        String label,
        String location,
        BulkAccess engine,
        ObjectStore store,
        String key,
        TableLog log,
        LogState version,
        List<FileEntry> files)
        implements Input {
    static TableInput open(String label, String location, BulkAccess engine, ObjectStore store, String key) {
        TableLog log = TableLog.open(store, key, engine.resources().options().clock(), new Meter())
                .orElseThrow(() -> new NotFoundException(label + " has a _delta_log folder, but no table"));
        LogState version = log.known();
        return new TableInput(label, location, engine, store, key, log, version, version.files());
    }

    /** Folders such as {@code venue=X} above a table are none of its columns. */
    @Override
    public String fullName() {
        return location.replace(File.separatorChar, '/').replace('=', '_');
    }

    @Override
    public long bytes() {
        return files.stream().mapToLong(FileEntry::bytes).sum();
    }

    public TableInput only(List<FileEntry> chosen) {
        return new TableInput(label, location, engine, store, key, log, version, chosen);
    }

    public Source rows(Predicate<String> keeps) {
        Scan scan = engine.scan(store, key, SourceOptions.DEFAULTS.version(version.version()));
        return new DeltaSource(scan, version, files, keeps);
    }
}
