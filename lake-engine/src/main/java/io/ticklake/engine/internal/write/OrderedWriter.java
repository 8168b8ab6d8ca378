package io.ticklake.engine.internal.write;

import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.WorkerRing;
import io.ticklake.engine.internal.write.Segment.FileEnd;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import io.ticklake.parquet.internal.write.RowGroupEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows that come in replay order as data files. The caller's thread cuts them into {@link Segment segments}, and
 * workers encode those. Closing it before {@link #finish} removes all that it wrote. Not thread-safe.
 */
public final class OrderedWriter implements AutoCloseable {
    /** Room for a default slice of trades. */
    private static final long PREFERRED_SEGMENT_BYTES = 48 << 20;

    /** Roughly how much smaller rows are in a file than in memory. */
    private static final int ENCODING_GAIN = 4;

    private final TableSpec table;
    private final int timeColumn;
    private final long maxSegmentBytes;
    private final SessionCalendar calendar;
    private final TickSorter keys;
    private final WorkerRing<Segment> workers;
    private final FileSink files;
    private Arrival arrival;

    private @Nullable Segment filling;
    private Partition partition = new Partition(Map.of(), "", Long.MAX_VALUE);
    private int capacity;

    /**
     * Writes nothing until rows come.
     *
     * @param arrival the key that its files get
     * @param memoryBytes how much of the budget to plan for
     */
    public OrderedWriter(Target target, Arrival arrival, long memoryBytes) {
        this.table = target.table();
        this.arrival = arrival;
        this.timeColumn = table.schema().indexOf(table.timeColumn());
        long share = memoryBytes / (target.resources().options().threads() + 2);
        this.maxSegmentBytes = makesWholeFiles(table)
                ? memoryBytes / 2
                : Math.max(share, Math.min(memoryBytes, PREFERRED_SEGMENT_BYTES));
        this.calendar = new SessionCalendar(table);
        this.keys = new TickSorter(table, table.schema());
        this.workers = new WorkerRing<>(target.resources(), "Encoding one slice", () -> new Segment(target.table()));
        this.files = new FileSink(target);
    }

    /** Whether each file is one segment, sorted as a whole. The budget then sets its size as much as the target does. */
    public static boolean makesWholeFiles(TableSpec table) {
        return table.fileOptions().layout() == Layout.BY_SYMBOL || table.partitioning() == Partitioning.DAY_AND_SYMBOL;
    }

    /** Copies a batch of the table's schema, whose rows are in replay order and follow those added before. */
    public void add(Batch rows) {
        add(rows, keys.asTheyAre(rows.size()), rows.size());
    }

    /** Copies all that is left in a feed. */
    public void addAll(Feed feed) {
        for (Batch rows = feed.next(); rows != null; rows = feed.next()) {
            add(rows);
        }
    }

    /** Makes all files durable and returns them. The caller now answers for them. */
    public List<FileEntry> finish() {
        submit(FileEnd.REQUIRED);
        while (workers.hasRunning()) {
            writeOldest();
        }
        return files.finish();
    }

    @Override
    public void close() {
        workers.close();
        files.close();
    }

    /** Ends the current file. The rows that follow get another key, and their order starts afresh. */
    void restart(Arrival next) {
        submit(FileEnd.REQUIRED);
        arrival = next;
    }

    /**
     * Copies a whole partition whose rows are in any order, if they make only one segment: its worker then orders them, which
     * often takes no sort by time at all.
     */
    boolean addIfOneSegment(Batch rows) {
        if (rows.size() == 0) {
            return false;
        }
        long[] times = rows.longs(timeColumn).values();
        LongSummaryStatistics range = Arrays.stream(times, 0, rows.size()).summaryStatistics();
        if (range.getMax()
                        > Partition.of(range.getMin(), table.partitioning(), calendar)
                                .lastTime()
                || rows.size() > capacityFor(rows)) {
            return false;
        }
        submit(FileEnd.REQUIRED);
        Batch segment = begin(range.getMin(), rows).rows;
        segment.reserve(rows.size());
        segment.append(rows, 0, rows.size());
        submit(FileEnd.REQUIRED);
        return true;
    }

    /** Copies the rows of a batch that the first {@code count} of {@code order} list, in replay order. */
    void add(Batch rows, int[] order, int count) {
        long[] times = rows.longs(timeColumn).values();
        int from = 0;
        while (from < count) {
            if (filling != null && times[order[from]] > partition.lastTime()) {
                submit(FileEnd.REQUIRED);
            }
            Batch segment = (filling == null ? begin(times[order[from]], rows) : filling).rows;
            int end = firstAfter(partition.lastTime(), times, order, from, count);
            int room = Math.max(0, capacity - segment.size());
            int cut = end - from <= room ? end : cutNear(from + room, segment, times, order, from);
            segment.reserve(
                    segment.size() == 0 && cut < count
                            ? cut - from
                            : Math.min(capacity, Integer.highestOneBit(segment.size() + cut - from) * 2));
            segment.gather(rows, order, from, cut);
            from = cut;
            if (cut < end) {
                boolean tied = keys.tie(segment, segment.size() - 1, rows, order[cut]);
                if (tied && makesWholeFiles(table)) {
                    segment.gather(rows, order, cut, ++from);
                } else {
                    submit(tied ? FileEnd.FORBIDDEN : FileEnd.IF_FULL);
                }
            }
        }
    }

    /** Moves a cut back to where the time changes, so that slices do not overlap, unless that would halve the slice. */
    private int cutNear(int full, Batch segment, long[] times, int[] order, int from) {
        long time = times[order[full]];
        int clean = time == Long.MIN_VALUE ? from : firstAfter(time - 1, times, order, from, full);
        boolean timeChanges =
                clean > from || (segment.size() > 0 && segment.longs(timeColumn).values()[segment.size() - 1] != time);
        return timeChanges && segment.size() + clean - from > capacity / 2 ? clean : full;
    }

    /** The first place in {@code order[from..to)} whose time is later than the given one, or {@code to}. */
    private static int firstAfter(long time, long[] times, int[] order, int from, int to) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (times[order[middle]] > time) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** As many rows like the sample's as the layout asks for in a segment, and the memory allows. */
    private int capacityFor(Batch sample) {
        long wanted = makesWholeFiles(table)
                ? table.fileOptions().targetFileBytes() * ENCODING_GAIN / heldBytesPerRow(sample)
                : table.fileOptions().sliceRows();
        return (int) Math.max(1, Math.min(Math.min(wanted, 1 << 28), maxSegmentBytes / segmentBytesPerRow(sample)));
    }

    private long heldBytesPerRow(Batch sample) {
        return Math.max(Batch.rowBytes(table.schema()), sample.usedBytes() / sample.size());
    }

    private long segmentBytesPerRow(Batch sample) {
        return 2 * heldBytesPerRow(sample) + Integer.BYTES + RowGroupEncoder.SCRATCH_BYTES_PER_ROW;
    }

    /** Takes a worker for a segment that starts at a time. */
    private Segment begin(long time, Batch sample) {
        partition = Partition.of(time, table.partitioning(), calendar);
        capacity = capacityFor(sample);
        long bytes = capacity * segmentBytesPerRow(sample);
        Segment segment = workers.acquire(bytes);
        while (segment == null) {
            writeOldest();
            segment = workers.acquire(bytes);
        }
        segment.rows.clear();
        filling = segment;
        return segment;
    }

    private void submit(FileEnd fileEnd) {
        Segment segment = filling;
        Partition itsPartition = partition;
        Arrival itsArrival = arrival;
        if (segment != null) {
            filling = null;
            workers.start(segment, () -> segment.encode(itsPartition, itsArrival, fileEnd));
        }
    }

    private void writeOldest() {
        Segment done = workers.awaitOldest();
        done.pieces.forEach(files::add);
        done.pieces.clear();
        workers.recycle(done);
    }
}
