package io.ticklake.parquet.internal.read;

import io.ticklake.Meter;
import io.ticklake.parquet.internal.encoding.ByteSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The parts of a file that a plan reads, one request each, and where each goes in one buffer. Immutable.
 *
 * <p>Where that buffer would be too large there are no ranges: a smaller one is shared out among the columns, and each
 * fetches its pages as it reaches them, through a {@link PageWindow}.
 */
public final class ByteRanges {
    /** Gaps are bridged only up to this size, so that a large read still comes as requests side by side. */
    private static final int MAX_MERGED_BYTES = 16 << 20;

    private static final int MAX_WINDOW_BYTES = 64 << 20;

    /** Bytes {@code [start, end)} of the file. */
    record Range(long start, long end) {}

    private final ParquetFile file;
    private final long[] starts;

    /** Where each range starts in the buffer. A last entry holds the total length. */
    private final int[] positions;

    private final long deferredBytes;
    private final int windowBytes;

    ByteRanges(ParquetFile file, List<Range> wanted, int mergeGapBytes, int maxBufferBytes) {
        List<Range> merged = merge(wanted, mergeGapBytes);
        long total = 0;
        for (Range range : merged) {
            total += range.end - range.start;
        }
        boolean fits = total <= maxBufferBytes;
        this.deferredBytes = fits ? 0 : total;
        this.windowBytes = fits ? 0 : Math.min(maxBufferBytes, MAX_WINDOW_BYTES);
        merged = fits ? merged : List.of();
        this.file = file;
        this.starts = new long[merged.size()];
        this.positions = new int[merged.size() + 1];
        for (int i = 0; i < merged.size(); i++) {

            starts[i] = merged.get(i).start;
            positions[i + 1] = positions[i] + (int) (merged.get(i).end - merged.get(i).start);
        }
    }

    public int count() {
        return starts.length;
    }

    /** The length that a buffer for all ranges needs. */
    public int bufferBytes() {
        return positions[count()] + windowBytes + ByteSource.PADDING;
    }

    /** About how much will be fetched while the rows are read, and not before; 0 if the ranges hold it all. */
    public long deferredBytes() {
        return deferredBytes;
    }

    /** How many bytes of a range have to be requested when the file's bytes from {@code heldFrom} on are at hand. */
    public int requestBytes(int range, long heldFrom) {
        return FileTail.missingOf(starts[range], length(range), heldFrom);
    }

    /** Reads one range into its place. Different ranges may be fetched by different threads at once. */
    public void fetch(int range, byte[] buffer, Meter meter) {
        file.tail().readPages(starts[range], length(range), buffer, positions[range], meter);
    }

    /** Reads all ranges, one after another. */
    public void fetchAll(byte[] buffer, Meter meter) {
        int unheld = count();
        while (unheld > 0 && starts[unheld - 1] + length(unheld - 1) > file.heldFrom()) {
            fetch(--unheld, buffer, meter);
        }
        int[] lengths = new int[unheld];
        Arrays.setAll(lengths, this::length);
        file.tail().readPages(Arrays.copyOf(starts, unheld), lengths, buffer, meter);
    }

    /** Where a byte of the file, which must be in some range, lies in the buffer. */
    int positionOf(long offset) {
        int found = Arrays.binarySearch(starts, offset);
        int range = found >= 0 ? found : -found - 2;
        return positions[range] + (int) (offset - starts[range]);
    }

    private int length(int range) {
        return positions[range + 1] - positions[range];
    }

    private static List<Range> merge(List<Range> wanted, int gap) {
        List<Range> sorted = new ArrayList<>(wanted);
        sorted.sort(Comparator.comparingLong(Range::start));
        List<Range> merged = new ArrayList<>();
        for (Range next : sorted) {
            Range last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last != null
                    && (next.start < last.end
                            || (next.start - last.end <= gap && next.end - last.start <= MAX_MERGED_BYTES))) {
                merged.set(merged.size() - 1, new Range(last.start, Math.max(last.end, next.end)));
            } else {
                merged.add(next);
            }
        }
        return merged;
    }
}
