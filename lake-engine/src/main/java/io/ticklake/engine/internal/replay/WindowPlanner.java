package io.ticklake.engine.internal.replay;

import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Job;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.spill.SpilledRuns;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.parquet.internal.read.ParquetFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a replay into windows by sweeping the row groups in order of their first time.
 *
 * <p>A window ends where no row group reaches across, if it can: in a sliced table each slice is one window. Where those
 * that overlap exceed a window's memory, it ends in their midst, and the next window reads their later pages.
 *
 * <p>That would read the same pages many times where each covers a long time, as with one file for each symbol. Such a range
 * is planned as {@linkplain Window.Kind#RUN runs} instead: each row group is read once, and the rows are merged on disk.
 */
public final class WindowPlanner implements Job.Planner<Window> {
    /** Neighbours are joined up to this size, below which a hand-off between threads costs more than the work. */
    private static final long MIN_WINDOW_BYTES = 2 << 20;

    /** However small they are, each keeps its file's footer in memory. */
    private static final int MAX_JOINED_ROW_GROUPS = 64;

    /** Spilling costs about as much as reading each page this often. */
    private static final double MAX_READ_AMPLIFICATION = 2.5;

    /** A range of runs ends when this much of the overlapping data has, so that one long file does not stretch it. */
    private static final double RUN_RANGE_QUANTILE = 0.95;

    /** The row groups that end within one window hold at most this fraction of the memory for footers. */
    private static final int FOOTERS_DIVISOR = 4;

    /** How full to plan a window whose rows can only be estimated. */
    static final double CUT_FILL = 0.8;

    private final ReplayScope scope;

    private final WindowSize size;
    private final SpanSweep sweep;

    /** The row groups that the last window cut through, to which the next one adds its own. */
    private final List<Span> active = new ArrayList<>();

    /** Set while the runs of a range are handed out. */
    private @Nullable RunPlanner runs;

    /** All rows before this time are in earlier windows. */
    private long start = Long.MIN_VALUE;

    private long maxBytes;

    /** For looking at a replay's windows without reading them. It never waits for memory. */
    public WindowPlanner(
            FileSet files,
            Predicate predicate,
            Projection projection,
            Grant grant,
            Function<FileEntry, ParquetFile> open) {
        this(new ReplayScope(files, predicate, projection, grant), open, /* mayWait= */ false);
    }

    WindowPlanner(ReplayScope scope, Function<FileEntry, ParquetFile> open, boolean mayWait) {
        this.scope = scope;
        this.sweep = new SpanSweep(scope, open);
        this.size = new WindowSize(
                scope.grant(), scope.files().resources().options().threads(), sweep.rows(), mayWait);
    }

    @Override
    public @Nullable Window next() {
        Window window = runs == null ? nextWindow() : runs.next();
        if (window != null && window.kind == Window.Kind.LAST_RUN) {
            closeRuns();
        }
        return window;
    }

    @Override
    public void close() {
        closeRuns();
        sweep.close();
    }

    private @Nullable Window nextWindow() {
        boolean afterCut = !active.isEmpty();
        if (!afterCut) {
            Span earliest = sweep.peek();
            if (earliest == null) {
                return sweep.isOverflowing() ? firstRunOfFiles() : null;
            }
            start = earliest.first();
            active.add(sweep.take());
        }
        long limit = admitAndClaim();
        if (sweep.isOverflowing()) {
            return firstRunOfFiles();
        }
        long end = latestEndThatFits(limit);
        Window window = new Window(scope, Window.Kind.WHOLE, activeUpTo(end), start, end, maxBytes);
        // The first window of an overlap is read as it is, so that a query for a few rows does not spill.
        if (afterCut && window.readAmplification() > MAX_READ_AMPLIFICATION) {
            long last = endOfOverlap();
            if (last > end
                    && bytesUpTo(last) > 2 * CUT_FILL * maxBytes
                    && SpilledRuns.canSpill(scope.files().resources())) {
                return firstRunUpTo(last);
            }
        }
        advancePast(end);
        return window;
    }

    /** Begins the runs of all the row groups that have rows up to a time. */
    private Window firstRunUpTo(long last) {
        for (Span next = sweep.peek(); next != null && next.first() <= last; next = sweep.peek()) {
            active.add(sweep.take());
        }
        return sweep.isOverflowing()
                ? firstRunOfFiles()
                : firstRunOf(new SpanSweep.Overlap(activeUpTo(last).iterator(), start, last, () -> {}));
    }

    /** Begins the runs of files that are too many to be open at once. */
    private Window firstRunOfFiles() {
        active.clear();
        return firstRunOf(sweep.takeOverlap(start));
    }

    private Window firstRunOf(SpanSweep.Overlap overlap) {
        advancePast(overlap.last());
        runs = new RunPlanner(scope, size, overlap);
        return runs.next();
    }

    private void closeRuns() {
        if (runs != null) {
            runs.close();
            runs = null;
        }
    }

    /** As {@link #admit}, with as large a window as the memory that can be claimed for it allows. */
    private long admitAndClaim() {
        long planned = size.maxBytes();
        maxBytes = planned;
        long limit = admit();
        size.claim(bytesUpTo(limit));
        maxBytes = size.maxBytes();
        return maxBytes > planned ? admit() : limit;
    }

    /** The time by which nearly all of the active row groups have ended, weighed by their size. */
    private long endOfOverlap() {
        List<Span> byEnd =
                active.stream().sorted(Comparator.comparingLong(Span::last)).toList();
        double bytesLeft =
                RUN_RANGE_QUANTILE * byEnd.stream().mapToDouble(Span::bytes).sum();
        int ended = 0;
        while (bytesLeft > 0 && ended < byEnd.size()) {
            bytesLeft -= byEnd.get(ended++).bytes();
        }
        long end = byEnd.get(Math.max(0, ended - 1)).last();
        // A short rest is not worth reading its row groups once more.
        long reach = byEnd.get(byEnd.size() - 1).last();
        return (double) reach - (double) end <= (double) end - (double) start ? reach : end;
    }

    private List<Span> activeUpTo(long end) {
        return active.stream()
                .filter(span -> span.first() <= end)
                .sorted(Span.ARRIVAL_ORDER)
                .toList();
    }

    private void advancePast(long end) {
        active.stream().filter(span -> span.last() <= end).forEach(sweep::release);
        active.removeIf(span -> span.last() <= end);
        start = end + 1;
    }

    /** Takes in row groups until there is a gap in time or enough to fill a window; returns how far all are then known. */
    private long admit() {
        PriorityQueue<Span> unfinished = new PriorityQueue<>(Comparator.comparingLong(Span::last));
        unfinished.addAll(active);
        long reach = active.stream().mapToLong(Span::last).max().orElseThrow();
        double finishedBytes = 0;
        long heldBytes = 0;
        long footerBytes = 0;
        long maxFooterBytes = sweep.maxFooterBytes() / FOOTERS_DIVISOR;
        for (Span next = sweep.peek(); next != null; next = sweep.peek()) {
            while (!unfinished.isEmpty() && unfinished.element().last() < next.first()) {
                Span finished = unfinished.remove();
                finishedBytes += finished.bytesWithin(start, Long.MAX_VALUE);
                heldBytes += finished.plan().group().file().heldDataBytes();
                footerBytes += finished.footerBytes();
            }
            boolean enough = unfinished.isEmpty()
                    ? active.size() >= MAX_JOINED_ROW_GROUPS
                            || finishedBytes + heldBytes + next.bytesWithin(start, Long.MAX_VALUE)
                                    > Math.min(MIN_WINDOW_BYTES, maxBytes)
                    : finishedBytes >= CUT_FILL * maxBytes;
            if (enough || footerBytes > maxFooterBytes) {
                return Math.min(reach, next.first() - 1);
            }
            active.add(sweep.take());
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
}
