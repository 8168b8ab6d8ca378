package io.ticklake.engine.internal.replay;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.engine.internal.scan.FileOpener;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Job;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroup;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a replay into windows by sweeping the row groups in order of their first time. A file is opened when the sweep
 * reaches it and forgotten when it has passed, so memory follows the overlap and not the number of files.
 *
 * <p>A window ends where no row group reaches across, if it can: in a sliced table each slice is one window. Where those
 * that overlap exceed a window's memory, it ends in their midst, and the next window reads their later pages.
 */
public final class WindowPlanner implements Job.Planner<Window> {
    /** Neighbours are joined up to this size, below which a hand-off between threads costs more than the work. */
    private static final long MIN_WINDOW_BYTES = 2 << 20;

    /** However small they are, each keeps its file's footer in memory. */
    private static final int MAX_JOINED_ROW_GROUPS = 64;

    /** Room for a default slice. Fewer workers are cheaper than reading each slice twice. */
    private static final long PREFERRED_WINDOW_BYTES = 48 << 20;

    /** How full to plan a window whose rows can only be estimated. */
    private static final double CUT_FILL = 0.8;

    private final FileSet source;
    private final Predicate predicate;
    private final Projection projection;
    private final Column time;
    private final long memoryBytes;
    private final IdentityHashMap<FileEntry, Integer> arrivals = new IdentityHashMap<>();
    private final FileOpener files;
    private final PriorityQueue<Span> coming = new PriorityQueue<>(Comparator.comparingLong(Span::first));

    /** The row groups that the last window cut through, to which the next one adds its own. */
    private final List<Span> active = new ArrayList<>();

    private long start;
    private long maxBytes;

    public WindowPlanner(
            FileSet source,
            Predicate predicate,
            Projection projection,
            long memoryBytes,
            Function<FileEntry, ParquetFile> open) {
        this.source = source;
        this.predicate = predicate;
        this.projection = projection;
        this.time = source.timeColumn();
        this.memoryBytes = memoryBytes;
        List<FileEntry> byTime = new ArrayList<>(source.candidates(predicate));
        byTime.forEach(file -> arrivals.put(file, arrivals.size()));
        byTime.sort(Comparator.comparingLong(this::firstTimeOf));
        this.files = new FileOpener(source, byTime, memoryBytes, open);
    }

    /** The most that the rows of one window may take; known from the first window on. */
    long maxBytes() {
        return maxBytes;
    }

    @Override
    public @Nullable Window next() {
        if (maxBytes == 0) {
            // Not sooner: replays that were opened side by side have taken their memory meanwhile.
            long bytes = Math.min(memoryBytes, source.resources().memory().planningBytes());
            maxBytes = Math.max(
                    bytes / (source.resources().options().threads() + 2),
                    Math.min(bytes * 2 / 5, PREFERRED_WINDOW_BYTES));
        }
        if (active.isEmpty()) {
            Span earliest = peekComing();
            if (earliest == null) {
                return null;
            }
            start = earliest.first();
            active.add(coming.remove());
        }
        long end = latestEndThatFits(admit());
        List<Span> spans = active.stream()
                .filter(span -> span.first() <= end)
                .sorted(Span.ARRIVAL_ORDER)
                .toList();
        Window window = new Window(source, predicate, projection, spans, start, end, maxBytes);
        active.removeIf(span -> span.last() <= end);
        start = end + 1;
        return window;
    }

    @Override
    public void close() {
        files.close();
    }

    /** Takes in row groups until there is a gap in time or enough to fill a window; returns how far all are then known. */
    private long admit() {
        PriorityQueue<Span> unfinished = new PriorityQueue<>(Comparator.comparingLong(Span::last));
        unfinished.addAll(active);
        long reach = active.stream().mapToLong(Span::last).max().orElseThrow();
        double finishedBytes = 0;
        long heldBytes = 0;
        for (Span next = peekComing(); next != null; next = peekComing()) {
            while (!unfinished.isEmpty() && unfinished.element().last() < next.first()) {
                Span finished = unfinished.remove();
                finishedBytes += finished.bytesWithin(start, Long.MAX_VALUE);
                heldBytes += finished.plan().group().file().heldDataBytes();
            }
            boolean enough = unfinished.isEmpty()
                    ? active.size() >= MAX_JOINED_ROW_GROUPS
                            || finishedBytes + heldBytes + next.bytesWithin(start, Long.MAX_VALUE)
                                    > Math.min(MIN_WINDOW_BYTES, maxBytes)
                    : finishedBytes >= CUT_FILL * maxBytes;
            if (enough) {
                return Math.min(reach, next.first() - 1);
            }
            active.add(coming.remove());
            unfinished.add(next);
            reach = Math.max(reach, next.last());
        }
        return reach;
    }

    /** The limit if all up to it fits; otherwise an earlier time, by bisection, and at least the start. */
    private long latestEndThatFits(long limit) {
        if (bytesUpTo(limit) <= maxBytes) {
            return limit;
        }
        long fits = start;
        long exceeds = limit;
        while (Long.compareUnsigned(exceeds - fits, 1) > 0) {
            long middle = fits + ((exceeds - fits) >>> 1);
            double bytes = bytesUpTo(middle);
            if (bytes > CUT_FILL * maxBytes) {
                exceeds = middle;
            } else if (bytes > (CUT_FILL - 0.05) * maxBytes) {
                return middle;
            } else {
                fits = middle;
            }
        }
        return fits;
    }

    private double bytesUpTo(long end) {
        double bytes = 0;
        for (Span span : active) {
            bytes += span.first() <= end ? span.bytesWithin(start, end) : 0;
        }
        return bytes;
    }

    /** The earliest row group not yet admitted, after opening every file that could hold an earlier one. */
    private @Nullable Span peekComing() {
        for (FileEntry file = files.peek();
                file != null
                        && (coming.isEmpty()
                                || firstTimeOf(file) <= coming.element().first());
                file = files.peek()) {
            for (RowGroup group : files.openNext()) {
                RowGroupPlan plan = source.plan(group, projection.stored(), predicate);
                if (plan.candidateRows() > 0) {
                    long rowBytes = WindowReader.slotBytesPerRow(projection) + projection.extraBytesPerRow(group);
                    coming.add(Span.of(plan, file, time, requireNonNull(arrivals.get(file)), rowBytes));
                }
            }
        }
        return coming.peek();
    }

    private long firstTimeOf(FileEntry file) {
        return Span.firstOf(file.statsOf(time.name()));
    }
}
