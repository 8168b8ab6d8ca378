package io.ticklake.engine.internal.copy;

import io.ticklake.Copy;
import io.ticklake.Filter;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.scan.FileCheck;
import io.ticklake.engine.internal.scan.FileFolder;
import io.ticklake.engine.internal.scan.FileIdentities;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Pruning;
import io.ticklake.engine.internal.scan.RowCounter;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.engine.internal.work.ParallelJobs;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.write.OrderedWriter;
import io.ticklake.engine.internal.write.Target;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Binder;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.Verdict;
import io.ticklake.store.Upload;
import io.ticklake.txlog.internal.CopiedFiles;
import io.ticklake.txlog.internal.LogCopy;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.TableLogs;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/**
 * Brings a source's rows to a copy's folder. A file whose rows are all wanted is checked page by page, and then sent as it
 * is. Of any other, the wanted rows are written anew under the file's arrival key, so they keep their place among ties.
 */
final class FileCopier implements LogCopy.Rows {
    private static final int MAX_RANGE_BYTES = 8 << 20;
    private static final int MIN_RANGE_BYTES = 64 << 10;

    /** The buffer for a file's bytes takes up to this fraction of a job's memory. */
    private static final int RANGE_DIVISOR = 4;

    private final Resources resources;
    private final FileFolder source;
    private final TableLogs lake;
    private final String prefix;
    private final Copy options;

    FileCopier(FileSet table, TableLogs lake, String name, Copy options) {
        resources = table.resources();
        // The store's own bytes are to be checked and sent, so no footer or row may come from a cache.
        source = table.forOneRead().folder().uncached();
        this.lake = lake;
        prefix = name + "/";
        this.options = options;
    }

    Predicate wantedRows(TableSpec spec) {
        Filter rows = options.symbols() == null ? Filter.all() : Filter.in(spec.symbolColumn(), options.symbols());
        rows = options.from() == null ? rows : rows.and(Filter.atLeast(spec.timeColumn(), options.from()));
        rows = options.until() == null ? rows : rows.and(Filter.less(spec.timeColumn(), options.until()));
        return Binder.bind(rows, spec);
    }

    @Override
    public List<List<FileEntry>> copy(LogState version, List<FileEntry> files, CopiedFiles destination) {
        Predicate rows = wantedRows(version.spec());
        try (Grant grant = resources.memory().grant("The copy of " + source.location())) {
            return ParallelJobs.map(
                    resources,
                    grant,
                    files.size(),
                    files,
                    (file, part) -> new Job(version, file, rows, destination, part).run());
        }
    }

    @Override
    public <T, R> List<R> requestAll(Iterator<T> inputs, Function<T, R> request) {
        return resources.requestAll(inputs, request);
    }

    /** Many data files may share one file of vectors. */
    private synchronized void sendVectors(String path, CopiedFiles destination) {
        if (!destination.has(path)) {
            byte[] content = source.store().get(source.prefix() + path, source.meter());
            try (Upload upload = lake.store().upload(prefix + path, lake.meter())) {
                upload.write(content, 0, content.length);
                upload.finish();
            }
            destination.add(path, content.length);
        }
    }

    /** The work for one of a version's files. */
    private final class Job {
        private final LogState version;
        private final FileEntry file;
        private final FileSet fileSet;
        private final Predicate rows;
        private final CopiedFiles destination;
        private final Grant grant;

        Job(LogState version, FileEntry file, Predicate rows, CopiedFiles destination, Grant grant) {
            this.version = version;
            this.file = file;
            this.rows = rows;
            this.destination = destination;
            this.grant = grant;
            fileSet = new FileSet(resources, source, SourceSpec.of(version.spec()), List.of(file));
        }

        List<FileEntry> run() {
            Verdict verdict = options.filtersRows() ? Pruning.verdict(file, rows) : Verdict.ALL;
            return switch (verdict) {
                case NONE -> List.of();
                case ALL -> sendWhole();
                case SOME -> destination.piecesOf(version, file).orElseGet(this::sendWanted);
            };
        }

        private List<FileEntry> sendWanted() {
            long wanted = RowCounter.count(fileSet, rows, grant);
            if (wanted == 0) {
                return List.of();
            }
            // The rows that a vector hides may be among those that are to stay behind.
            return wanted == file.rows() && file.vector() == null ? sendWhole() : sendPieces();
        }

        private List<FileEntry> sendWhole() {
            // Another engine may have used a name without a UUID for other rows before.
            boolean arrived = destination.has(file)
                    && (FileIdentities.isUniqueName(file.path()) || destination.wasSent(file.path()));
            if (!arrived || file.vector() != null) {
                FileCheck.faultInside(fileSet, file, /* checkTypes= */ false, /* readPages= */ !arrived)
                        .ifPresent(fault -> {
                            throw new CorruptDataException(
                                    fault + ". It was not copied. Put it back from a copy of the table, or"
                                            + " restore a version without it and vacuum");
                        });
            }
            if (!arrived) {
                sendBytes();
            }
            if (file.vector() != null && file.vector().path() != null) {
                sendVectors(file.vector().path(), destination);
            }
            return List.of(file);
        }

        private void sendBytes() {
            long affordable = Math.max(MIN_RANGE_BYTES, Math.min(MAX_RANGE_BYTES, grant.bytes() / RANGE_DIVISOR));
            byte[] range = new byte[(int) Math.min(file.bytes(), affordable)];
            try (MemoryBudget.Reservation memory = grant.reservation();
                    Upload upload = lake.store().upload(prefix + file.path(), lake.meter())) {
                memory.require(range.length, "Copying a file");
                for (long offset = 0; offset < file.bytes(); offset += range.length) {
                    grant.requireNotCancelled();
                    int length = (int) Math.min(range.length, file.bytes() - offset);
                    source.storeOf(file).getRange(source.keyOf(file), offset, length, range, 0, source.meter());
                    upload.write(range, 0, length);
                }
                upload.finish();
            }
            destination.add(file.path(), file.bytes());
        }

        private List<FileEntry> sendPieces() {
            Arrival key = file.arrival();
            if (key == null) {
                requireOrderedByTime();
            }
            TableSpec spec =
                    file.layout() == null ? version.spec() : version.spec().layout(file.layout());
            Target target = new Target(
                    resources, lake.store(), prefix, spec, version.deltaSchema().names(), lake.meter());
            List<FileEntry> pieces;
            try (Grant reading = grant.part("reading");
                    Grant writing = grant.part("writing")) {
                pieces = OrderedWriter.copy(
                                new OrderedRows(fileSet, rows, spec.schema().columns(), reading),
                                target,
                                key == null ? Arrival.pending(0) : key,
                                writing)
                        .stream()
                        .map(piece -> key == null ? piece.withoutKey(file.modifiedMillis()) : piece)
                        .toList();
            }
            destination.addPieces(version, file, pieces);
            return pieces;
        }

        /** Other engines' files of one partition and one modification time are ordered by their paths, which pieces lose. */
        private void requireOrderedByTime() {
            boolean hasTwin = version.files().stream()
                    .anyMatch(other -> other.arrival() == null
                            && !other.path().equals(file.path())
                            && other.modifiedMillis() == file.modifiedMillis()
                            && other.partitionValues().equals(file.partitionValues()));
            if (hasTwin) {
                throw new UnsupportedFeatureException("Cannot copy a part of " + source.locate(file)
                        + ": another engine wrote it together with others, and their tied ticks could change order."
                        + " Compact the table, and copy a tag or a version from after that");
            }
        }
    }
}
