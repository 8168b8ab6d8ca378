package io.ticklake.engine.internal.replay;

import io.ticklake.Column;
import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.parquet.internal.read.Chunk;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import java.util.Comparator;
import java.util.List;

/**
 * A row group that a replay needs, and the time that it covers.
 *
 * @param plan its pages under the scan's filter, whatever the window
 * @param arrival the place of its file in the order of arrival
 * @param first at or before its first candidate row, in stored units
 * @param last at or after its last candidate row
 * @param rowBytes the memory that one of its rows takes in a window
 * @param footerBytes its portion of the memory that its file's footer and deletion vector take
 */
record Span(RowGroupPlan plan, Column time, int arrival, long first, long last, long rowBytes, long footerBytes) {
    static final Comparator<Span> ARRIVAL_ORDER = Comparator.comparingInt(Span::arrival)
            .thenComparingInt(span -> span.plan.group().index());

    /** Takes the tighter of the footer's and the log's bounds, as either may be missing. */
    static Span of(RowGroupPlan plan, FileEntry file, Column time, int arrival, long rowBytes, long footerBytes) {
        ColumnStats ofGroup = plan.group().stats(time);
        ColumnStats ofFile = file.statsOf(time.name());
        long first = Math.max(firstOf(ofGroup), firstOf(ofFile));
        long last = Math.min(lastOf(ofGroup), lastOf(ofFile));
        if (first > last) {
            throw new CorruptDataException(
                    "The footer of " + plan.group().file().location() + " and the log disagree on its times");
        }
        return new Span(plan, time, arrival, first, last, rowBytes, footerBytes);
    }

    static long firstOf(ColumnStats times) {
        return times.min() == null ? Long.MIN_VALUE : times.min().asLong();
    }

    static long lastOf(ColumnStats times) {
        return times.max() == null ? Long.MAX_VALUE : times.max().asLong();
    }

    boolean isWithin(long from, long to) {
        return from <= first && last <= to;
    }

    /** The memory for all its rows and its fetched pages. */
    double bytes() {
        return (double) plan.candidateRows() * rowBytes + plan.bytes().bufferBytes();
    }

    /** The memory for its rows in a range of time, both ends included. */
    double bytesWithin(long from, long to) {
        return shareWithin(from, to) * bytes();
    }

    /** The fraction of its rows in a range of time, both ends included, if each page's rows are evenly spread. */
    double shareWithin(long from, long to) {
        Chunk times = plan.group().chunk(time);
        double share = 1;
        if (times != null && !isWithin(from, to)) {
            List<ColumnStats> pages = times.pageStats();
            double rows = 0;
            for (int page = 0; page < pages.size(); page++) {
                ColumnStats bounds = plan.group().asRead(time, times, pages.get(page));
                long start = Math.max(first, firstOf(bounds));
                long end = Math.min(last, lastOf(bounds));
                if (start <= to && end >= from) {
                    rows += (times.firstRow(page + 1) - times.firstRow(page))
                            * length(Math.max(from, start), Math.min(to, end))
                            / length(start, end);
                }
            }
            share = rows / plan.group().rows();
        }
        return share;
    }

    private static double length(long start, long end) {
        return end - start >= 0 ? (double) (end - start) + 1 : (double) end - (double) start;
    }
}
