package io.ticklake.engine.internal.replay;

import java.util.ArrayDeque;
import java.util.Deque;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.spill.SpilledRuns;
import java.util.function.Supplier;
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

    /** How full to plan a window whose rows can only be estimated. */
    private static final double CUT_FILL = 0.8;

    private final ReplayScope scope;
    private final Column time;
    private final WindowSize size;
    private final IdentityHashMap<FileEntry, Integer> arrivals = new IdentityHashMap<>();
    private final FileOpener opener;
    private final PriorityQueue<Span> coming = new PriorityQueue<>(Comparator.comparingLong(Span::first));

    /** The row groups that the last window cut through, to which the next one adds its own. */
    private final List<Span> active = new ArrayList<>();

    /** The runs of a range that are still to be handed out. */
    private final Deque<Supplier<Window>> runs = new ArrayDeque<>();

    private long start;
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
        this.time = scope.files().timeColumn();
        List<FileEntry> byTime = new ArrayList<>(scope.files().candidates(scope.predicate()));
        byTime.forEach(file -> arrivals.put(file, arrivals.size()));
        byTime.sort(Comparator.comparingLong(this::firstTimeOf));
        this.opener = new FileOpener(scope.files(), byTime, scope.grant(), open);
        // Where the log does not give a file's rows, its bytes are an upper bound in practice.
        long rows = byTime.stream()
                .mapToLong(file -> file.rows() == FileEntry.UNKNOWN ? file.bytes() : file.rows())
                .sum();
        this.size = new WindowSize(scope.grant(), scope.files().resources().options().threads(), rows, mayWait);
    }

    @Override
    public @Nullable Window next() {
        if (!runs.isEmpty()) {
            return runs.removeFirst().get();
        }
        boolean afterCut = !active.isEmpty();
        if (!afterCut) {
            Span earliest = peekComing();
            if (earliest == null) {
                return null;
            }
            start = earliest.first();
            active.add(coming.remove());
        }
        long end = latestEndThatFits(admitAndClaim());
        Window window = new Window(scope, Window.Kind.WHOLE, activeUpTo(end), start, end, maxBytes);
        // The first window of an overlap is read as it is, so that a query for a few rows never spills.
        if (afterCut && window.readAmplification() > MAX_READ_AMPLIFICATION && planRuns(end)) {
            return runs.removeFirst().get();
        }
        advancePast(end);
        return window;
    }

    @Override
    public void close() {
        opener.close();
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

    /** Divides the overlapping row groups into runs; false if windows would do as well, or if there is nowhere to spill. */
    private boolean planRuns(long windowEnd) {
        long first = start;
        long last = endOfOverlap();
        if (last <= windowEnd
                || bytesUpTo(last) <= 2 * CUT_FILL * maxBytes
                || !SpilledRuns.canSpill(scope.files().resources())) {
            return false;
        }
        for (Span next = peekComing(); next != null && next.first() <= last; next = peekComing()) {
            active.add(coming.remove());
        }
        List<Span> spans = activeUpTo(last);
        int from = 0;
        while (from < spans.size()) {
            int to = from + 1;
            double bytes = spans.get(from).bytesWithin(first, last);
            while (to < spans.size() && (bytes += spans.get(to).bytesWithin(first, last)) <= CUT_FILL * maxBytes) {
                to++;
            }
            List<Span> run = spans.subList(from, to);
            Window.Kind kind = to == spans.size() ? Window.Kind.LAST_RUN : Window.Kind.RUN;
            runs.addLast(() -> new Window(scope, kind, run, first, last, size.maxBytes()));
            from = to;
        }
        advancePast(last);
        return true;
    }

    /** The time by which nearly all of the active row groups have ended, weighed by their size. */
    private long endOfOverlap() {
        List<Span> byEnd = active.stream().sorted(Comparator.comparingLong(Span::last)).toList();
        double bytesLeft = RUN_RANGE_QUANTILE * byEnd.stream().mapToDouble(Span::bytes).sum();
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
        return active.stream().filter(span -> span.first() <= end).sorted(Span.ARRIVAL_ORDER).toList();
    }

    private void advancePast(long end) {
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
        for (FileEntry file = opener.peek();
                file != null
                        && (coming.isEmpty()
                                || firstTimeOf(file) <= coming.element().first());
                file = opener.peek()) {
            for (RowGroup group : opener.openNext()) {
                RowGroupPlan plan = scope.plan(group);
                if (plan.candidateRows() > 0) {
                    long rowBytes = scope.slotBytesPerRow() + scope.projection().textBytesPerRow(group);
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
