package io.ticklake.engine.internal.table;

import io.ticklake.Column;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.expr.RowMatcher;
import io.ticklake.internal.filter.Predicate;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that match a deletion which has to be computed. Statistics can show that no row matches, but never that all do. */
record ComputedRemoval(TableSpec spec, List<FileEntry> files, Deletion deletion) implements Removal {
    @Override
    public long count(FileSet fileSet, Grant grant) {
        List<Column> tested = deletion.columns().map(spec.schema()::column).toList();
        try (Survivors rows = new Survivors(new OrderedRows(fileSet, deletion.candidates(), tested, grant), deletion)) {
            return rows.countMatches();
        }
    }

    @Override
    public Feed survivors(FileSet fileSet, Grant grant) {
        return new Survivors(
                new OrderedRows(fileSet, Predicate.constant(true), spec.schema().columns(), grant), deletion);
    }

    private static final class Survivors implements Feed {
        private final Feed rows;
        private final List<RowMatcher> matchers;
        private final BitSet matches = new BitSet();
        private final Batch kept;
        private int[] keptRows = {};

        Survivors(Feed rows, Deletion deletion) {
            this.rows = rows;
            matchers = deletion.conditions().stream().map(RowMatcher::new).toList();
            kept = new Batch(rows.order().schema());
        }

        @Override
        public RowOrder order() {
            return rows.order();
        }

        @Override
        public @Nullable Batch next() {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                int staying = batch.size() - mark(batch);
                if (staying == batch.size()) {
                    return batch;
                } else if (staying > 0) {
                    keptRows = keptRows.length < staying ? new int[batch.size()] : keptRows;
                    for (int i = 0, row = -1; i < staying; i++) {
                        row = matches.nextClearBit(row + 1);
                        keptRows[i] = row;
                    }
                    kept.view(batch, keptRows, 0, staying);
                    return kept;
                }
            }
            return null;
        }

        long countMatches() {
            long total = 0;
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                total += mark(batch);
            }
            return total;
        }

        @Override
        public void close() {
            rows.close();
        }

        /** Marks the rows that any condition matches, and returns their number. */
        private int mark(Batch batch) {
            matches.clear();
            for (RowMatcher matcher : matchers) {
                int found = matcher.select(batch);
                for (int i = 0; i < found; i++) {
                    matches.set(matcher.selected()[i]);
                }
            }
            return matches.cardinality();
        }
    }
}
