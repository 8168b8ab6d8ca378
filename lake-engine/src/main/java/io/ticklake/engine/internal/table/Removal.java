package io.ticklake.engine.internal.table;

import io.ticklake.Column;
import io.ticklake.TableSpec;
import io.ticklake.TickKey;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.keys.Extent;
import io.ticklake.engine.internal.keys.KeyMatcher;
import io.ticklake.engine.internal.keys.UniqueRows;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.RowCounter;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Predicate;
import java.util.List;

/** A choice of rows to take out of files that are rewritten together. Equal values make the same choice. */
interface Removal {
    TableSpec spec();

    /** One of our files, or a {@link Rewriter#units unit} of another engine's. */
    List<FileEntry> files();

    /** How many rows go. {@code fileSet} has the files. */
    long count(FileSet fileSet, Grant grant);

    /** The rows that stay, with all columns and in replay order. */
    Feed survivors(FileSet fileSet, Grant grant);

    /** The rows that match a predicate. Statistics often settle that without a read. */
    record Matching(TableSpec spec, List<FileEntry> files, Predicate predicate) implements Removal {
        @Override
        public long count(FileSet fileSet, Grant grant) {
            return RowCounter.count(fileSet, predicate, grant);
        }

        @Override
        public Feed survivors(FileSet fileSet, Grant grant) {
            return new OrderedRows(
                    fileSet, predicate.complement(), spec.schema().columns(), grant);
        }
    }

    /** The rows that have a match in the {@code reference} files, or that lose to a row of the same files under a key. */
    record Repeating(
            TableSpec spec, List<FileEntry> files, TickKey key, List<FileEntry> reference, KeyMatcher.Match match)
            implements Removal {
        @Override
        public long count(FileSet fileSet, Grant grant) {
            // The other columns decide which row of a key stays, but not how many, unless a match compares them.
            boolean keysSuffice = match == KeyMatcher.Match.ANY || reference.isEmpty();
            List<Column> columns = keysSuffice
                    ? key.columns().stream().map(spec.schema()::column).toList()
                    : spec.schema().columns();
            try (UniqueRows rows = read(fileSet, columns, grant)) {
                return rows.countDropped();
            }
        }

        @Override
        public Feed survivors(FileSet fileSet, Grant grant) {
            return read(fileSet, spec.schema().columns(), grant);
        }

        private UniqueRows read(FileSet fileSet, List<Column> columns, Grant grant) {
            // The feeds take a part each. This one leaves room for the hash tables and the rows that stay.
            Grant tables = grant.part("keys");
            return new UniqueRows(
                    key,
                    new OrderedRows(fileSet, Predicate.constant(true), columns, grant),
                    new OrderedRows(
                            fileSet.files(reference), Extent.of(spec, files).rows(spec), columns, grant),
                    match,
                    tables);
        }
    }
}
