package io.ticklake.parquet.internal.read;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Meter;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.RowFilter;
import io.ticklake.parquet.internal.encoding.ByteSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads the matching rows of a planned row group, in file order. It goes a page at a time: first the columns that the
 * filter tests, then, only if some row passes, the others. Reusable from plan to plan; not thread-safe; close it.
 */
public final class RowGroupReader implements AutoCloseable {
    private final PageDecoder decoder = new PageDecoder();
    private final Map<Column, ColumnReader> readers = new HashMap<>();
    private final List<Vector> sparePages = new ArrayList<>();
    private final RowFilter filter = new RowFilter();
    private final List<ColumnReader> delivered = new ArrayList<>();
    private final List<ColumnReader> tested = new ArrayList<>();
    private final RowFilter.Rows currentPages = new RowFilter.Rows() {
        @Override
        public Vector vector(Column column) {
            return readerOf(column).page();
        }

        @Override
        public int offset(Column column) {
            return row - readerOf(column).pageStart();
        }
    };

    private Predicate predicate = Predicate.constant(false);
    private RowRanges ranges = new RowRanges();
    private DeletedRows deleted = DeletedRows.NONE;
    private int[] survivors = {};
    private int range;
    private int row;

    /** Begins a plan whose {@link RowGroupPlan#bytes() ranges} have all been fetched into the buffer. */
    public void start(RowGroupPlan plan, byte[] buffer) {
        start(plan, buffer, new Meter());
    }

    /** The same, counting on a meter whatever the plan has {@link ByteRanges#deferredBytes() deferred}. */
    public void start(RowGroupPlan plan, byte[] buffer, Meter meter) {
        predicate = plan.residual();
        ranges = plan.rows();
        deleted = plan.group().deleted();
        range = 0;
        row = 0;
        filter.reset();
        delivered.clear();
        tested.clear();
        plan.columns().forEach(column -> delivered.add(readerOf(column)));
        predicate.columns().forEach(column -> tested.add(readerOf(column)));
        List<ColumnReader> used =
                Stream.concat(delivered.stream(), tested.stream()).distinct().toList();
        int share = (plan.bytes().bufferBytes() - ByteSource.PADDING) / Math.max(1, used.size());
        for (int i = 0; i < used.size(); i++) {
            ColumnReader column = used.get(i);
            PageWindow window = plan.bytes().deferredBytes() == 0
                    ? null
                    : new PageWindow(
                            plan.group().file().tail(), meter, buffer, i * share, share, column::requireWindow);
            column.start(plan, buffer, window);
        }
    }

    /**
     * Appends the next matching rows to the batch, whose first columns must be the plan's.
     *
     * @return how many; fewer than {@code maxRows} only at the end
     */
    public int read(Batch target, int maxRows) {
        int appended = 0;
        while (appended < maxRows && range < ranges.count()) {
            row = Math.max(row, ranges.from(range));
            int end = row + Math.min(ranges.to(range) - row, maxRows - appended);
            for (int i = 0; i < tested.size(); i++) {
                end = Math.min(end, tested.get(i).seek(row));
            }
            int matches = tested.isEmpty() ? end - row : filter.select(predicate, currentPages, end - row);
            int[] selected = filter.selected();
            if (matches > 0 && deleted.countIn(row, end) > 0) {
                matches = dropDeleted(matches, end - row);
                selected = survivors;
            }
            for (int i = 0; i < delivered.size(); i++) {
                if (matches == end - row) {
                    delivered.get(i).copy(row, end, target.vector(i));
                } else {
                    delivered.get(i).copy(row, selected, matches, target.vector(i));
                }
            }
            appended += matches;
            row = end;
            range += row == ranges.to(range) ? 1 : 0;
        }
        return appended;
    }

    /** Takes over vectors to decode pages into, which spares a short read their allocation. */
    public void reusePages(List<Vector> pages) {
        sparePages.addAll(pages);
    }

    /** Gives away the vectors that it has decoded pages into. The current plan cannot be read further. */
    public List<Vector> takePages() {
        List<Vector> pages =
                readers.values().stream().flatMap(ColumnReader::vectors).toList();
        pages.forEach(Vector::clear);
        readers.clear();
        sparePages.clear();
        ranges = new RowRanges();
        return pages;
    }

    @Override
    public void close() {
        decoder.close();
    }

    /** Puts those of a step's matches that are not deleted into {@link #survivors}, and returns their number. */
    private int dropDeleted(int matches, int stepRows) {
        survivors = survivors.length < matches ? new int[stepRows] : survivors;
        for (int i = 0; i < matches; i++) {
            survivors[i] = matches == stepRows ? i : filter.selected()[i];
        }
        return deleted.removeFrom(survivors, matches, row);
    }

    private Vector sparePage(ColumnType type) {
        for (int i = 0; i < sparePages.size(); i++) {
            if (sparePages.get(i).type().equals(type)) {
                return sparePages.remove(i);
            }
        }
        return Vector.of(type);
    }

    private ColumnReader readerOf(Column column) {
        ColumnReader reader = readers.get(column);
        if (reader == null) {
            reader = new ColumnReader(column, decoder, sparePage(column.type()), sparePage(column.type()));
            readers.put(column, reader);
        }
        return reader;
    }
}
