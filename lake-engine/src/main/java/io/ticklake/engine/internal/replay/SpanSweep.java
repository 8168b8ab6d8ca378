package io.ticklake.engine.internal.replay;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.engine.internal.scan.FileOpener;
import io.ticklake.engine.internal.spill.SpilledRuns;
import io.ticklake.internal.FileEntry;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A replay's row groups in order of their first time. A file is opened when the sweep reaches it and forgotten when its row
 * groups have been {@linkplain #release released}, so memory follows the overlap and not the number of files. Not thread-safe.
 */
final class SpanSweep implements AutoCloseable {
    /** A few files are always held, however large their footers: spilling all their rows would cost far more. */
    private static final int ALWAYS_HELD_FILES = 16;

    private static final long MIN_FOOTER_BYTES = 4 << 20;

    /** Row groups in order of arrival, which are all that have rows from one time to another. Closing it stops their reading. */
    record Overlap(Iterator<Span> spans, long first, long last, Runnable close) {}

    private final ReplayScope scope;
    private final Function<FileEntry, ParquetFile> open;
    private final Column time;
    private final IdentityHashMap<FileEntry, Integer> arrivals = new IdentityHashMap<>();
    private final PriorityQueue<Span> coming = new PriorityQueue<>(Comparator.comparingLong(Span::first));

    /** For each open file, by its place in the order of arrival: how many of its row groups are still to be released. */
    private final Map<Integer, Integer> unreleased = new HashMap<>();

    private List<FileEntry> byTime;
    private FileOpener opener;
    private long footerBytes;
    private boolean overflowing;

    SpanSweep(ReplayScope scope, Function<FileEntry, ParquetFile> open) {
        this.scope = scope;
        this.open = open;
        this.time = scope.files().timeColumn();
        this.byTime = new ArrayList<>(scope.files().candidates(scope.predicate()));
        byTime.forEach(file -> arrivals.put(file, arrivals.size()));
        byTime.sort(Comparator.comparingLong(this::firstTimeOf));
        this.opener = openerOf(byTime);
    }

    /** About how many rows the files have. Where the log does not say, their bytes stand in. */
    long rows() {
        return byTime.stream()
                .mapToLong(file -> file.rows() == FileEntry.UNKNOWN ? file.bytes() : file.rows())
                .sum();
    }

    /** The most that the open files' footers should take. */
    long maxFooterBytes() {
        return Math.max(MIN_FOOTER_BYTES, scope.grant().bytesIfAlone() / 2);
    }

    /** The earliest row group not yet taken; null after the last, and while it is {@linkplain #isOverflowing overflowing}. */
    @Nullable
    Span peek() {
        for (FileEntry file = opener.peek();
                !overflowing
                        && file != null
                        && (coming.isEmpty()
                                || firstTimeOf(file) <= coming.element().first());
                file = opener.peek()) {
            for (Span span : openNext(opener)) {
                coming.add(span);
                unreleased.merge(span.arrival(), 1, Integer::sum);
                footerBytes += span.footerBytes();
            }
            overflowing = unreleased.size() > ALWAYS_HELD_FILES
                    && footerBytes > maxFooterBytes()
                    && SpilledRuns.canSpill(scope.files().resources());
        }
        return overflowing ? null : coming.peek();
    }

    /** Takes the row group that {@link #peek} gave. */
    Span take() {
        return coming.remove();
    }

    /** Notes that no later window needs a row group. */
    void release(Span span) {
        unreleased.computeIfPresent(span.arrival(), (file, count) -> count == 1 ? null : count - 1);
        footerBytes -= span.footerBytes();
    }

    /** Whether it has stopped because too many files overlap to hold their footers. Call {@link #takeOverlap} then. */
    boolean isOverflowing() {
        return overflowing;
    }

    /**
     * Forgets all row groups, taken or not, and hands over the files from a time up to the next gap that the log's statistics
     * show. They are opened one by one as their row groups are asked for. The sweep goes on after that gap.
     */
    Overlap takeOverlap(long from) {
        List<FileEntry> files = new ArrayList<>();
        long reach = from;
        int next = 0;
        for (; next < byTime.size() && (files.isEmpty() || firstTimeOf(byTime.get(next)) <= reach); next++) {
            long last = Span.lastOf(byTime.get(next).statsOf(time.name()));
            if (last >= from) {
                files.add(byTime.get(next));
                reach = Math.max(reach, last);
            }
        }
        opener.close();
        byTime = byTime.subList(next, byTime.size());
        opener = openerOf(byTime);
        coming.clear();
        unreleased.clear();
        footerBytes = 0;
        overflowing = false;

        files.sort(Comparator.comparingInt(file -> requireNonNull(arrivals.get(file))));
        FileOpener inArrivalOrder = openerOf(files);
        Iterator<Span> spans = files.stream()
                .flatMap(file -> openNext(inArrivalOrder).stream())
                .filter(span -> span.last() >= from)
                .iterator();
        return new Overlap(spans, from, reach, inArrivalOrder::close);
    }

    @Override
    public void close() {
        opener.close();
    }

    private FileOpener openerOf(List<FileEntry> files) {
        return new FileOpener(scope.files(), files, scope.grant(), open);
    }

    /** The row groups of the next file that might have a matching row. */
    private List<Span> openNext(FileOpener files) {
        FileEntry file = requireNonNull(files.peek());
        List<RowGroupPlan> plans = files.openNext().stream()
                .map(scope::plan)
                .filter(plan -> plan.candidateRows() > 0)
                .toList();
        return plans.stream()
                .map(plan -> Span.of(
                        plan,
                        file,
                        time,
                        requireNonNull(arrivals.get(file)),
                        scope.slotBytesPerRow() + scope.projection().extraBytesPerRow(plan.group()),
                        (plan.group().file().memoryBytes()
                                        + plan.group().deleted().memoryBytes())
                                / plans.size()))
                .toList();
    }

    private long firstTimeOf(FileEntry file) {
        return Span.firstOf(file.statsOf(time.name()));
    }
}
