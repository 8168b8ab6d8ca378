package io.ticklake.engine.internal.replay;

import io.ticklake.engine.internal.scan.Job;
import io.ticklake.engine.internal.scan.Part;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import java.util.ArrayList;
import java.util.List;

/**
 * A range of time, both ends included, with the row groups that have rows in it, in order of arrival. Windows do not
 * overlap, so sorting each on its own sorts the replay. Only those that are {@linkplain Kind#RUN runs} share a range.
 */
public final class Window implements Job {
    /** What becomes of a window's rows. */
    enum Kind {
        /** It has all the rows of its range, which go to the consumer. */
        WHOLE,
        /** It has only some of the range's row groups. Its rows are spilled, to be merged with the others'. */
        RUN,
        /** The last run of its range, after which the merge begins. */
        LAST_RUN
    }

    final Kind kind;
    final long first;
    final long last;

    /** The most that its reader may hold at once. */
    final long maxBytes;

    /** An estimate: its reader narrows the window if it proves too low. */
    final int expectedRows;

    /** The memory that a row takes in the row group where that is most. */
    final long largestRowBytes;

    private final ReplayScope scope;
    private final List<Span> spans;
    private final List<Part> parts = new ArrayList<>();
    private final long memoryBytes;
    private final boolean mightBeNarrowed;
    private final double readAmplification;

    Window(ReplayScope scope, Kind kind, List<Span> spans, long first, long last, long maxBytes) {
        this.scope = scope;
        this.kind = kind;
        this.spans = spans;
        this.first = first;
        this.last = last;
        this.maxBytes = maxBytes;
        this.largestRowBytes = spans.stream().mapToLong(Span::rowBytes).max().orElse(1);
        double bytes = 0;
        double rows = 0;
        long fetchedBytes = 0;
        double usefulBytes = 0;
        long largestFetch = 0;
        boolean cutsRowGroups = false;
        for (Span span : spans) {
            RowGroupPlan plan = scope.plan(span, first, last);
            if (plan.candidateRows() > 0) {
                parts.add(new Part(plan));
                double share = span.shareWithin(first, last);
                bytes += share * span.bytes();
                rows += Math.min(plan.candidateRows(), share * span.bytes() / span.rowBytes());
                fetchedBytes += storedBytes(plan);
                usefulBytes += share * storedBytes(span.plan());
                largestFetch = Math.max(largestFetch, plan.bytes().bufferBytes());
                cutsRowGroups |= !span.isWithin(first, last);
            }
        }
        this.expectedRows = (int) (bytes > maxBytes ? rows * maxBytes / bytes : rows);
        this.mightBeNarrowed = kind != Kind.WHOLE || cutsRowGroups || bytes > maxBytes;
        this.memoryBytes = Math.min(
                (mightBeNarrowed ? maxBytes + largestFetch : (long) bytes)
                        + scope.projection().pageBytes(parts),
                maxBytes + Math.max(largestFetch, scope.grant().bytesIfAlone() / 2));
        this.readAmplification = fetchedBytes / Math.max(1, usefulBytes);
    }

    @Override
    public List<Part> parts() {
        return parts;
    }

    @Override
    public long memoryBytes() {
        return memoryBytes;
    }

    /** Whether its size is only estimated, so that its reader may have to take more passes than were planned. */
    public boolean mightBeNarrowed() {
        return mightBeNarrowed;
    }

    /** The bytes that it reads for each byte of its own rows. Pages that reach beyond its range make this more than 1. */
    double readAmplification() {
        return readAmplification;
    }

    /** The part of this window from one time to another. */
    Window narrowed(long from, long to) {
        return new Window(scope, kind, spans, from, to, maxBytes);
    }

    private static long storedBytes(RowGroupPlan plan) {
        return Math.max(plan.bytes().bufferBytes(), plan.bytes().deferredBytes());
    }
}
