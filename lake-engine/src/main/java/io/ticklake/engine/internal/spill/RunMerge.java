package io.ticklake.engine.internal.spill;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.engine.internal.sort.RunSorter;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.work.Worker;
import io.ticklake.engine.internal.work.WorkerRing;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Merges runs of a spill file, a window of time after another. The consumer's thread takes blocks in order of their first
 * time until a window is full, and a worker unpacks and sorts them. A block that reaches past the window's end stays in
 * memory for the next, so nothing is read twice. Not thread-safe.
 */
final class RunMerge implements Feed {
    /** Larger windows would only miss the processor's caches more often. */
    private static final long MAX_WINDOW_BYTES = 64 << 20;

    /** A block, and the place of its run in the order of arrival. */
    private record Placed(int run, SpillBlock block) {}

    /** The rows of these blocks from one time to another, both included. */
    private record MergeWindow(List<SpillBlock> blocks, long first, long last, long rows, long bytes) {}

    private final SourceSpec table;
    private final Schema schema;
    private final Grant grant;
    private final SpillFile file;
    private final List<Run> runs;
    private final int timeColumn;
    private final long slotBytesPerRow;
    private final long maxBytes;
    private final WorkerRing<Sorter> workers;

    /** The next block of each run. */
    private final PriorityQueue<Placed> coming =
            new PriorityQueue<>(Comparator.comparingLong(placed -> placed.block.first));

    /** The blocks that the last window cut through, at most one of each run. */
    private final List<Placed> active = new ArrayList<>();

    private long start = Long.MIN_VALUE;
    private @Nullable MergeWindow waiting;
    private @Nullable Sorter current;

    RunMerge(
            Resources resources,
            SourceSpec table,
            Schema schema,
            Grant grant,
            SpillFile file,
            List<Run> runs,
            Supplier<BatchStep> finish) {
        this.table = table;
        this.schema = schema;
        this.grant = grant;
        this.file = file;
        this.runs = runs;
        this.timeColumn = schema.indexOf(table.timeColumn());
        this.slotBytesPerRow = slotBytesPerRow(schema);
        long blockOfEachRun = runs.stream().mapToLong(Run::largestBlockBytes).sum();
        // Four blocks of each run in a window mean that few are unpacked twice.
        long roomy = Math.min(4 * blockOfEachRun, windowBytes(grant));
        this.maxBytes = Math.max(Math.max(roomy, windowBytes(grant) / 4), blockOfEachRun * 4 / 3);
        this.workers = new WorkerRing<>(resources, grant, "Merging spilled rows", () -> new Sorter(finish.get()));
        for (int run = 0; run < runs.size(); run++) {
            coming.add(new Placed(run, new SpillBlock(file, runs.get(run).start())));
        }
    }

    /** A row is held as read and as sorted, and the sort needs scratch space for it. */
    static long slotBytesPerRow(Schema schema) {
        return 2L * Batch.rowBytes(schema) + TickSorter.BYTES_PER_ROW;
    }

    /** How much one block of each run may take together. The rest of a window is for new blocks. */
    static long roomForRuns(Grant grant) {
        return windowBytes(grant) * 3 / 4;
    }

    /** At least two windows fit the grant. */
    private static long windowBytes(Grant grant) {
        return Math.min(MAX_WINDOW_BYTES, grant.bytes() / 2);
    }

    @Override
    public RowOrder order() {
        return table.orderOf(schema);
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            if (current != null) {
                workers.recycle(current);
            }
            startWindows();
            current = workers.hasRunning() ? workers.awaitOldest() : null;
            if (current == null || current.result.size() > 0) {
                return current == null ? null : current.result;
            }
        }
    }

    @Override
    public void close() {
        current = null;
        workers.close();
    }

    private void startWindows() {
        while (true) {
            MergeWindow window = waiting == null ? nextWindow() : waiting;
            boolean crowded = window != null && window.first == window.last && window.bytes > maxBytes;
            // One instant cannot be cut, so it may take the whole budget. Only one such window is held at a time.
            Sorter sorter = window == null || (crowded && workers.hasRunning())
                    ? null
                    : workers.acquire(Math.min(Math.min(window.bytes, maxBytes), grant.bytesIfAlone()));
            if (window == null || sorter == null) {
                waiting = window;
                return;
            }
            waiting = null;
            if (crowded) {
                sorter.makeRoomForInstant(window);
            }
            workers.start(sorter, () -> sorter.sort(window));
        }
    }

    /** Takes in blocks until they fill a window. It ends just before the first block that is left. */
    private @Nullable MergeWindow nextWindow() {
        if (active.isEmpty()) {
            if (coming.isEmpty()) {
                return null;
            }
            start = coming.element().block.first;
        }
        long bytes = active.stream().mapToLong(placed -> bytesOf(placed.block)).sum();
        long end = Long.MAX_VALUE;
        while (!coming.isEmpty()) {
            SpillBlock next = coming.element().block;
            if (next.first > start && bytes + bytesOf(next) > maxBytes) {
                end = next.first - 1;
                break;
            }
            bytes += bytesOf(next);
            admit();
        }
        long last = bytes > maxBytes ? start : end;
        // The sort is stable, so each run's blocks stay in their order.
        List<SpillBlock> blocks = active.stream()
                .filter(placed -> placed.block.first <= last)
                .sorted(Comparator.comparingInt(Placed::run))
                .map(Placed::block)
                .toList();
        MergeWindow window = new MergeWindow(
                blocks,
                start,
                last,
                blocks.stream().mapToLong(block -> block.rows).sum(),
                bytes);
        active.removeIf(placed -> placed.block.last <= last);
        start = last + 1;
        return window;
    }

    private void admit() {
        Placed placed = coming.remove();
        active.add(placed);
        if (placed.block.end() < runs.get(placed.run).end()) {
            coming.add(new Placed(placed.run, new SpillBlock(file, placed.block.end())));
        }
    }

    private long bytesOf(SpillBlock block) {
        return SpillBlock.windowBytes(slotBytesPerRow, block.rows, block.textBytes);
    }

    /** Unpacks a window's blocks in order of arrival and sorts them stably. */
    private final class Sorter implements Worker {
        private final BlockCodec codec = new BlockCodec();
        private final Batch block = new Batch(schema);
        private final MemoryBudget.Reservation instantMemory = grant.reservation();
        private final BatchStep finish;
        private RunSorter sorter = new RunSorter(table, schema);
        private Batch unsorted = new Batch(schema);
        private Batch sorted = new Batch(schema);
        private Batch result = sorted;

        Sorter(BatchStep finish) {
            this.finish = finish;
        }

        /** Counts the rows of a window that is one instant, so that a refusal can say what all of them need. */
        void makeRoomForInstant(MergeWindow window) {
            long rows = 0;
            long textBytes = 0;
            for (SpillBlock stored : window.blocks) {
                if (stored.first == stored.last) {
                    rows += stored.rows;
                    textBytes += stored.textBytes;
                } else {
                    unsorted.clear();
                    read(stored, window);
                    rows += unsorted.size();
                    textBytes += unsorted.textBytes();
                }
            }
            instantMemory.take(
                    rows * slotBytesPerRow + textBytes,
                    "Ordering the " + rows + " ticks at "
                            + Times.toInstant(
                                    window.first, schema.column(timeColumn).type()));
        }

        void sort(MergeWindow window) {
            if (window.bytes <= maxBytes && instantMemory.bytes() > 0) {
                sorter = new RunSorter(table, schema);
                unsorted = new Batch(schema);
                sorted = new Batch(schema);
                instantMemory.close();
            }
            unsorted.clear();
            unsorted.reserve(Math.toIntExact(window.rows));
            window.blocks.forEach(stored -> read(stored, window));
            grant.noteRowsRead(unsorted.size());
            sorted.shareText(unsorted);
            sorted.reserve(unsorted.size());
            sorter.begin(unsorted);
            while (sorter.hasNext()) {
                sorter.appendNext(sorted);
            }
            result = sorted.size() == 0 ? sorted : finish.apply(sorted);
        }

        @Override
        public void close() {
            instantMemory.close();
            finish.close();
        }

        private void read(SpillBlock stored, MergeWindow window) {
            if (stored.first >= window.first && stored.last <= window.last) {
                codec.decode(stored, unsorted);
                stored.dropBody();
                return;
            }
            block.clear();
            codec.decode(stored, block);
            long[] times = block.longs(timeColumn).values();
            int from = 0;
            while (from < stored.rows && times[from] < window.first) {
                from++;
            }
            int to = from;
            while (to < stored.rows && times[to] <= window.last) {
                to++;
            }
            unsorted.append(block, from, to - from);
        }
    }
}
