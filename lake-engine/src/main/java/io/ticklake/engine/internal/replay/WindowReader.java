package io.ticklake.engine.internal.replay;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Job;
import io.ticklake.engine.internal.scan.Part;
import io.ticklake.engine.internal.scan.PartReader;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.sort.RunSorter;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a window's rows in order of arrival and sorts them stably, which gives the total order. If a burst makes them
 * more than the planner expected, it narrows the window and delivers the rest as further instalments.
 */
final class WindowReader implements Job.Reader<Window> {
    private static final int STEP_ROWS = 4096;

    private final FileSet source;
    private final Projection projection;
    private final long maxBytes;
    private final int timeColumn;
    private final boolean totalOrder;
    private final BatchStep finish;
    private final PartReader reader;
    private final TickSorter checker;
    private RunSorter sorter;
    private Batch unsorted;
    private Batch sorted;
    private Batch result;

    /** The part of the job that is still to be delivered. */
    private @Nullable Window rest;

    /** Whether the arrays grew past {@link #maxBytes}, for the ticks of one instant. */
    private boolean overgrown;

    WindowReader(FileSet source, Projection projection, long maxBytes, boolean totalOrder, BatchStep finish) {
        this.totalOrder = totalOrder;
        this.finish = finish;
        this.source = source;
        this.projection = projection;
        this.maxBytes = maxBytes;
        this.timeColumn = projection.schema().indexOf(source.table().timeColumn());
        this.reader = new PartReader(source);
        this.checker = new TickSorter(source.table(), projection.schema());
        this.sorter = new RunSorter(source.table(), projection.schema());
        this.unsorted = spareBatch();
        this.sorted = spareBatch();
        this.result = sorted;
    }

    /** A row is held as read and as sorted, and the sort needs scratch space for it. */
    static long slotBytesPerRow(Projection projection) {
        return 2L * Batch.rowBytes(projection.schema()) + TickSorter.BYTES_PER_ROW;
    }

    /** The current instalment, in replay order. It may be empty. */
    Batch rows() {
        return result;
    }

    @Override
    public void begin(Window window) {
        deliver(window, false);
    }

    @Override
    public boolean resume() {
        if (overgrown) {
            overgrown = false;
            sorter = new RunSorter(source.table(), projection.schema());
            unsorted = new Batch(projection.schema());
            sorted = new Batch(projection.schema());
        }
        if (rest == null) {
            return false;
        }
        deliver(rest, true);
        return true;
    }

    @Override
    public void close() {
        reader.close();
        finish.close();
        for (Batch batch : List.of(sorted, unsorted)) {
            batch.clear();
            source.resources().spares().give(batch.schema(), batch, batch.heldBytes());
        }
        unsorted = new Batch(projection.schema());
        sorted = unsorted;
        result = unsorted;
    }

    private Batch spareBatch() {
        Schema schema = projection.schema();
        return source.resources().spares().take(schema, Batch.class).orElseGet(() -> new Batch(schema));
    }

    /**
     * Delivers as much of a window's beginning as fits. One instant cannot be narrowed, so it may take the whole budget;
     * only the consumer's thread does that, so that there is never more than one such reader.
     */
    private void deliver(Window whole, boolean mayOvergrow) {
        sorted.clear();
        result = sorted;
        Window window = whole;
        while (!read(window, mayOvergrow && window.first == window.last)) {
            if (window.first == window.last) {
                rest = whole;
                return;
            }
            window = whole.narrowed(window.first, earlierEnd(window), maxBytes);
        }
        rest = window.last == whole.last ? null : whole.narrowed(window.last + 1, whole.last, maxBytes);
        projection.derive(unsorted);
        boolean leftUnsorted = !totalOrder && checker.isOrderedWithinSymbols(unsorted);
        if (!leftUnsorted) {
            sorted.reserve(unsorted.size());
            sorted.shareText(unsorted);
            sorter.begin(unsorted);
            while (sorter.hasNext()) {
                sorter.appendNext(sorted);
            }
        }
        result = unsorted.size() == 0 ? unsorted : finish.apply(leftUnsorted ? unsorted : sorted);
    }

    /** Reads all rows of a window, or gives up and returns false once they take too much memory. */
    private boolean read(Window window, boolean mayOvergrow) {
        unsorted.clear();
        unsorted.reserve(window.expectedRows + (window.mightBeNarrowed() ? window.expectedRows / 8 : 0));
        long extraRowBytes = slotBytesPerRow(projection) - Batch.rowBytes(projection.schema());
        for (Part part : window.parts()) {
            reader.start(part);
            boolean more = true;
            while (more) {
                more = reader.read(unsorted, STEP_ROWS) == STEP_ROWS;
                long bytes = unsorted.usedBytes() + unsorted.size() * extraRowBytes;
                if (bytes > maxBytes && !mayOvergrow) {
                    return false;
                } else if (bytes > maxBytes) {
                    overgrown = true;
                    Instant instant =
                            Times.toInstant(window.first, source.timeColumn().type());
                    source.resources()
                            .memory()
                            .requireFits(bytes, "Ordering the " + unsorted.size() + " or more ticks at " + instant);
                }
            }
        }
        return true;
    }

    /** An end for the window that leaves out about half of the rows read so far, and is earlier than its present one. */
    private long earlierEnd(Window window) {
        long[] times = unsorted.longs(timeColumn).values();
        Arrays.sort(times, 0, unsorted.size());
        long median = times[unsorted.size() / 2];
        return median > window.first ? Math.min(median, window.last) - 1 : window.first;
    }
}
