package io.ticklake.engine.internal.write;

import io.ticklake.TableSpec;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.WorkerRing;
import io.ticklake.engine.internal.write.Segment.FileEnd;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import io.ticklake.parquet.internal.write.RowGroupEncoder;
import java.util.List;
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
        this.maxSegmentBytes = Segment.isWholeFile(table)
                ? memoryBytes / 2
                : Math.max(share, Math.min(memoryBytes, PREFERRED_SEGMENT_BYTES));
        this.calendar = new SessionCalendar(table);
        this.keys = new TickSorter(table, table.schema());
        this.workers = new WorkerRing<>(target.resources(), "Encoding one slice", () -> new Segment(target.table()));
        this.files = new FileSink(target);
    }

    /** Copies a batch of the table's schema, whose rows are in replay order and follow those added before. */
    public void add(Batch rows) {
        add(rows, keys.asTheyAre(rows.size()));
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

    /** Copies the rows of a batch, which {@code order} puts into replay order. */
    void add(Batch rows, int[] order) {
        long[] times = rows.longs(timeColumn).values();
        int from = 0;
        while (from < rows.size()) {
            if (filling != null && times[order[from]] > partition.lastTime()) {
                submit(FileEnd.REQUIRED);
            }
            Batch segment = (filling == null ? begin(times[order[from]], rows) : filling).rows;
            int end = firstAfter(partition.lastTime(), times, order, from, rows.size());
            int room = Math.max(0, capacity - segment.size());
            int cut = end - from <= room ? end : cutNear(from + room, segment, times, order, from);
            segment.reserve(
                    segment.size() == 0 && cut < rows.size()
                            ? cut - from
                            : Math.min(capacity, Integer.highestOneBit(segment.size() + cut - from) * 2));
            segment.gather(rows, order, from, cut);
            from = cut;
            if (cut < end) {
                boolean tied = keys.tie(segment, segment.size() - 1, rows, order[cut]);
                if (tied && Segment.isWholeFile(table)) {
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

    /** Takes a worker for a segment of as many rows like the sample's as the layout asks for and the memory allows. */
    private Segment begin(long time, Batch sample) {
        partition = Partition.of(time, table.partitioning(), calendar);
        long heldBytes = Math.max(Batch.rowBytes(table.schema()), sample.usedBytes() / sample.size());
        long rowBytes = 2 * heldBytes + Integer.BYTES + RowGroupEncoder.SCRATCH_BYTES_PER_ROW;
        long wanted = Segment.isWholeFile(table)
                ? table.fileOptions().targetFileBytes() * ENCODING_GAIN / heldBytes
                : table.fileOptions().sliceRows();
        capacity = (int) Math.max(1, Math.min(Math.min(wanted, 1 << 28), maxSegmentBytes / rowBytes));
        Segment segment = workers.acquire(capacity * rowBytes);
        while (segment == null) {
            writeOldest();
            segment = workers.acquire(capacity * rowBytes);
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
