package io.ticklake.engine.internal.replay;

import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Job;
import io.ticklake.engine.internal.scan.Part;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.internal.Key;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import java.util.ArrayList;
import java.util.List;

/**
 * A range of time, both ends included, with every row group that has rows in it, in order of arrival. Windows do not
 * overlap, so sorting each on its own sorts the replay.
 */
public final class Window implements Job {
    final long first;
    final long last;

    /** An estimate: its reader narrows the window if it proves too low. */
    final int expectedRows;

    private final FileSet source;
    private final Predicate predicate;
    private final Projection projection;
    private final List<Span> spans;
    private final List<Part> parts = new ArrayList<>();
    private final long memoryBytes;
    private final boolean mightBeNarrowed;

    Window(
            FileSet source,
            Predicate predicate,
            Projection projection,
            List<Span> spans,
            long first,
            long last,
            long maxBytes) {
        this.source = source;
        this.predicate = predicate;
        this.projection = projection;
        this.spans = spans;
        this.first = first;
        this.last = last;
        Predicate narrowed = predicate.and(
                new Predicate.Leaf(source.timeColumn(), KeySet.closed(Key.of(first), Key.of(last)), false));
        double bytes = 0;
        double rows = 0;
        long largestFetch = 0;
        boolean cutsRowGroups = false;
        for (Span span : spans) {
            boolean whole = span.isWithin(first, last);
            RowGroupPlan plan = whole ? span.plan() : source.plan(span.plan().group(), projection.stored(), narrowed);
            if (plan.candidateRows() > 0) {
                parts.add(new Part(plan));
                double spanBytes = span.bytesWithin(first, last);
                bytes += spanBytes;
                rows += Math.min(plan.candidateRows(), spanBytes / span.rowBytes());
                largestFetch = Math.max(largestFetch, plan.bytes().bufferBytes());
                cutsRowGroups |= !whole;
            }
        }
        this.expectedRows = (int) (bytes > maxBytes ? rows * maxBytes / bytes : rows);
        this.mightBeNarrowed = cutsRowGroups || bytes > maxBytes;
        this.memoryBytes = mightBeNarrowed ? maxBytes + largestFetch : (long) bytes;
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

    /** The part of this window from one time to another. */
    Window narrowed(long from, long to, long maxBytes) {
        return new Window(source, predicate, projection, spans, from, to, maxBytes);
    }
}
