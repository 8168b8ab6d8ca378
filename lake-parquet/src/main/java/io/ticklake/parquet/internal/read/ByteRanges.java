package io.ticklake.parquet.internal.read;

import io.ticklake.Meter;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.parquet.internal.encoding.ByteSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The parts of a file that a plan reads, one request each, and where each goes in one buffer. Immutable. */
public final class ByteRanges {
    /** Gaps are bridged only up to this size, so that a large read still comes as requests side by side. */
    private static final int MAX_MERGED_BYTES = 16 << 20;

    /** Bytes {@code [start, end)} of the file. */
    record Range(long start, long end) {}

    private final ParquetFile file;
    private final long[] starts;

    /** Where each range starts in the buffer, and once more for where the last ends. */
    private final int[] positions;

    ByteRanges(ParquetFile file, List<Range> wanted, int mergeGapBytes) {
        List<Range> merged = merge(wanted, mergeGapBytes);
        this.file = file;
        this.starts = new long[merged.size()];
        this.positions = new int[merged.size() + 1];
        for (int i = 0; i < merged.size(); i++) {
            long end = positions[i] + merged.get(i).end - merged.get(i).start;
            if (end > Integer.MAX_VALUE - 2 * ByteSource.PADDING) {
                throw new UnsupportedFeatureException(
                        "The selected columns of a row group of " + file.location() + " exceed 2 GiB; select fewer");
            }
            starts[i] = merged.get(i).start;
            positions[i + 1] = (int) end;
        }
    }

    public int count() {
        return starts.length;
    }

    /** The length that a buffer for all ranges needs. */
    public int bufferBytes() {
        return positions[count()] + ByteSource.PADDING;
    }

    /** How many bytes of a range have to be requested when the file's bytes from {@code heldFrom} on are at hand. */
    public int requestBytes(int range, long heldFrom) {
        return FileTail.missingOf(starts[range], length(range), heldFrom);
    }

    /** Reads one range into its place. Different ranges may be fetched by different threads at once. */
    public void fetch(int range, byte[] buffer, Meter meter) {
        // A cache below may answer without a request, so count what the store reports.
        Meter reads = new Meter(meter);
        file.tail().read(starts[range], length(range), buffer, positions[range], reads);
        meter.countDataBytes(reads.usage().bytesRead());
    }

    /** Reads all ranges, one after another. */
    public void fetchAll(byte[] buffer, Meter meter) {
        for (int range = 0; range < count(); range++) {
            fetch(range, buffer, meter);
        }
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
