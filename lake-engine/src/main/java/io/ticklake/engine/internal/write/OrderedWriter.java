package io.ticklake.engine.internal.write;

import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.WorkerRing;
import io.ticklake.engine.internal.write.Segment.FileEnd;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.parquet.internal.write.RowGroupEncoder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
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

    /** Text is held in the segment, in the encoder's page and output, and in the encoded row group. */
    private static final int TEXT_COPIES = 4;

    private final TableSpec table;
    private final int timeColumn;
    private final Grant grant;
    private final int threads;
    private final int rowBytes;
    private final SessionCalendar calendar;
    private final TickSorter keys;
    private final WorkerRing<Segment> workers;
    private final FileSink files;
    private final Arrival arrival;

    private @Nullable Segment filling;
    private Partition partition = new Partition(Map.of(), "", Long.MAX_VALUE);
    private int capacity;
    private long maxTextBytes;

    /**
     * Writes nothing until rows come.
     *
     * @param arrival the key that its files get
     */
    public OrderedWriter(Target target, Arrival arrival, Grant grant) {
        this.table = target.table();
        this.arrival = arrival;
        this.timeColumn = table.schema().indexOf(table.timeColumn());
        this.grant = grant;
        this.threads = target.resources().options().threads();
        this.rowBytes = Batch.rowBytes(table.schema());
        this.calendar = new SessionCalendar(table);
        this.keys = new TickSorter(table, table.schema());
        this.workers =
                new WorkerRing<>(target.resources(), grant, "Encoding one slice", () -> new Segment(target.table()));
        this.files = new FileSink(target);
    }

    /** Copies a feed in replay order into new files, and closes it. The caller commits or deletes the files. */
    public static List<FileEntry> copy(Feed feed, Target target, Arrival arrival, Grant grant) {
        try (feed;
                OrderedWriter writer = new OrderedWriter(target, arrival, grant)) {
            for (Batch rows = feed.next(); rows != null; rows = feed.next()) {
                writer.add(rows);
            }
            return writer.finish();
        }
    }

    /** Whether a file has room for many more rows, so that a writer would not have ended it while more were coming. */
    public static boolean isFarFromFull(TableSpec table, FileEntry file) {
        return file.bytes() < table.fileOptions().targetFileBytes() / 2 && !FileSink.hasFullFooter(table, file);
    }

    /** Whether each file is one segment, sorted as a whole. The budget then sets its size as much as the target does. */
    public static boolean makesWholeFiles(TableSpec table) {
        return table.fileOptions().layout() == Layout.BY_SYMBOL || table.partitioning() == Partitioning.DAY_AND_SYMBOL;
    }

    /** Copies a batch of the table's schema, whose rows are in replay order and follow those added before. */
    public void add(Batch rows) {
        add(rows, keys.asTheyAre(rows.size()), rows.size());
    }

    /** Makes all files durable and returns them. The caller commits or deletes them. */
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
                || rows.size() > capacityFor(rows)
                || rows.textBytes() > maxSegmentBytes() / TEXT_COPIES) {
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
            if (segment.textBytes() + rows.textBytes() > maxTextBytes) {
                int to = Math.min(end, from + Math.max(0, capacity - segment.size()));
                int fitting = rowsWithTextOf(maxTextBytes - segment.textBytes(), rows, order, from, to);
                capacity = from + fitting < to ? Math.max(1, segment.size() + fitting) : capacity;
            }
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

    /** How many of the rows {@code order[from..to)} have distinct strings of no more than this length in all. */
    private static int rowsWithTextOf(long maxBytes, Batch rows, int[] order, int from, int to) {
        List<BytesVector> texts = textColumnsOf(rows);
        List<BitSet> seen = texts.stream().map(text -> new BitSet()).toList();
        long bytes = 0;
        for (int place = from; place < to; place++) {
            for (int column = 0; column < texts.size(); column++) {
                BytesVector text = texts.get(column);
                int id = text.ids()[order[place]];
                if (!text.isNull(order[place]) && !seen.get(column).get(id)) {
                    seen.get(column).set(id);
                    bytes += text.pool().length(id);
                }
            }
            if (bytes > maxBytes) {
                return place - from;
            }
        }
        return to - from;
    }

    private static List<BytesVector> textColumnsOf(Batch rows) {
        return IntStream.range(0, rows.schema().size())
                .mapToObj(rows::vector)
                .filter(BytesVector.class::isInstance)
                .map(BytesVector.class::cast)
                .toList();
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
                ? table.fileOptions().targetFileBytes() * ENCODING_GAIN / (rowBytes + textBytesPerRow(sample))
                : table.fileOptions().sliceRows();
        return (int) Math.max(1, Math.min(Math.min(wanted, 1 << 28), maxSegmentBytes() / segmentBytesPerRow(sample)));
    }

    /** A portion of the grant for each worker, but rather a whole slice for one. A whole file gets as much as two workers can have. */
    private long maxSegmentBytes() {
        long bytes = grant.bytes();
        return makesWholeFiles(table)
                ? bytes / 2
                : Math.max(bytes / (threads + 2), Math.min(bytes, PREFERRED_SEGMENT_BYTES));
    }

    /** A pool that the sample shares may hold the strings of more rows than it has. */
    private static long textBytesPerRow(Batch sample) {
        return textColumnsOf(sample).stream()
                .mapToLong(text -> text.pool().textBytes()
                        / Math.max(sample.size(), text.pool().size()))
                .sum();
    }

    private long segmentBytesPerRow(Batch sample) {
        return 2L * rowBytes
                + TEXT_COPIES * textBytesPerRow(sample)
                + Integer.BYTES
                + RowGroupEncoder.SCRATCH_BYTES_PER_ROW;
    }

    /** Takes a worker for a segment that starts at a time. */
    private Segment begin(long time, Batch sample) {
        partition = Partition.of(time, table.partitioning(), calendar);
        capacity = capacityFor(sample);
        maxTextBytes = maxSegmentBytes() / TEXT_COPIES;
        // A single row may exceed the plan. The caller holds it already, so it is no reason to refuse the write.
        long bytes = Math.min(capacity * segmentBytesPerRow(sample), grant.bytesIfAlone());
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

        if (segment != null) {
            filling = null;
            workers.start(segment, () -> segment.encode(itsPartition, arrival, fileEnd));
        }
    }

    private void writeOldest() {
        Segment done = workers.awaitOldest();
        done.pieces.forEach(files::add);
        done.pieces.clear();
        workers.recycle(done);
    }
}
