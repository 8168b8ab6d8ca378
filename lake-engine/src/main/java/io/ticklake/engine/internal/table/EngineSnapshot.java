package io.ticklake.engine.internal.table;

import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.query.EngineScan;
import io.ticklake.engine.internal.scan.RowCounter;
import io.ticklake.engine.internal.scan.Source;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Predicate;
import java.util.List;

/** A version's files, as a source for scans. */
final class EngineSnapshot implements Snapshot {
    private final long version;
    private final Source source;

    EngineSnapshot(long version, Source source) {
        this.version = version;
        this.source = source;
    }

    @Override
    public long version() {
        return version;
    }

    @Override
    public TableSpec spec() {
        return source.table();
    }

    @Override
    public List<DataFile> files() {
        return source.files().stream()
                .map(file -> new DataFile(source.store().locate(source.keyOf(file)), rowsOf(file), file.bytes()))
                .toList();
    }

    @Override
    public Scan scan() {
        return new EngineScan(source);
    }

    private long rowsOf(FileEntry file) {
        return RowCounter.count(source.files(List.of(file)), Predicate.constant(true));
    }
}
