package io.ticklake.engine.internal.table;

import io.ticklake.Snapshot;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.RowCounter;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.write.Target;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.txlog.internal.TableLog;
import java.time.Instant;
import java.util.List;

/** Joins a table's log to its data files: the way to read and to write them under any version's spec. */
record TableFiles(EngineLake lake, String name, TableLog log) {
    FileSet source(TableSpec spec, List<FileEntry> files) {
        return lake.source(name, spec, files);
    }

    Target target(TableSpec spec) {
        return lake.target(name, spec);
    }

    Resources resources() {
        return lake.resources();
    }

    Instant now() {
        return resources().options().clock().instant();
    }

    /** The rows of a file, from the log if it says, or else from the footer. */
    long rowsOf(TableSpec spec, FileEntry file) {
        return file.rows() != FileEntry.UNKNOWN
                ? file.rows()
                : RowCounter.count(source(spec, List.of(file)), Predicate.constant(true));
    }

    List<Snapshot.DataFile> describe(TableSpec spec, List<FileEntry> files) {
        FileSet source = source(spec, files);
        return files.stream()
                .map(file -> new Snapshot.DataFile(
                        source.store().locate(source.keyOf(file)), rowsOf(spec, file), file.bytes()))
                .toList();
    }
}
