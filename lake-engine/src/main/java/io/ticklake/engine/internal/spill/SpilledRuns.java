package io.ticklake.engine.internal.spill;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.work.Worker;
import io.ticklake.engine.internal.work.WorkerRing;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.parquet.internal.encoding.ByteSink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs of rows that did not fit in memory together, and their merge into replay order. Rows that tie keep the order in
 * which they were added. Not thread-safe.
 *
 * <p>One merge takes about {@value #PLANNED_RUNS} runs. More are first merged, neighbour with neighbour, into fewer and
 * longer ones. Each such pass reads every byte once.
 */
public final class SpilledRuns implements AutoCloseable {
    /** Blocks are small enough for this many runs to be merged at once. */
    private static final int PLANNED_RUNS = 256;

    /** Below this, a block's header and its strings would outweigh its rows. */
    private static final int MIN_BLOCK_ROWS = 16;

    private static final int MAX_BLOCK_ROWS = 4096;

    /** A worker packs this many blocks in one job. */
    private static final int BLOCKS_PER_JOB = 32;

    private final Resources resources;
    private final SourceSpec table;
    private final Schema schema;
    private final Grant grant;
    private final int timeColumn;
    private final long slotBytesPerRow;
    private final WorkerRing<Packer> packers;
    private SpillFile file;
    private List<Run> runs = new ArrayList<>();
    private long runStart;
    private long largestBlockBytes;

    /** For batches of a schema that has the table's time, symbol and sequence. The caller closes the grant. */
    public SpilledRuns(Resources resources, SourceSpec table, Schema schema, Grant grant) {
        this.resources = resources;
        this.table = table;
        this.schema = schema;
        this.grant = grant;
        this.timeColumn = schema.indexOf(table.timeColumn());
        this.slotBytesPerRow = RunMerge.slotBytesPerRow(schema);
        this.packers = new WorkerRing<>(resources, grant, "Spilling rows this wide", Packer::new);
        this.file = new SpillFile(resources);
    }

    /** Whether the temporary folder looks usable, for those who can do without it. */
    public static boolean canSpill(Resources resources) {
        Path folder = resources.options().tempDir();
        return Files.notExists(folder) || (Files.isDirectory(folder) && Files.isWritable(folder));
    }

    /** Adds a run: the rows of a batch that the first {@code count} of {@code order} list, in replay order. */
    public void addRun(Batch rows, int[] order, int count) {
        append(rows, order, count);
        endRun();
    }

    /** Adds a run: a batch that is in replay order. */
    public void addRun(Batch rows) {
        append(rows, null, rows.size());
        endRun();
    }

    /** Adds a run: all that is left in a feed. */
    public void addRun(Feed feed) {
        for (Batch rows = feed.next(); rows != null; rows = feed.next()) {
            append(rows, null, rows.size());
        }
        endRun();
    }

    /**
     * All runs as one stream in replay order. No run may be added afterwards. Close the stream before this object.
     *
     * @param finish makes the step that a worker applies to each batch that it has ordered
     */
    public Feed merge(Supplier<BatchStep> finish) {
        packers.close();
        for (List<List<Run>> groups = groups(); groups.size() > 1; groups = groups()) {
            mergeEach(groups);
        }
        return new RunMerge(resources, table, schema, grant, file, runs, finish);
    }

    @Override
    public void close() {
        packers.close();
        file.close();
    }

    /** Divides the runs into neighbours that one merge can take. Each group but the last has two or more. */
    private List<List<Run>> groups() {
        long room = RunMerge.roomForRuns(grant);
        List<List<Run>> groups = new ArrayList<>();
        int from = 0;
        long bytes = 0;
        for (int to = 0; to < runs.size(); to++) {
            if (to - from >= 2 && bytes + runs.get(to).largestBlockBytes() > room) {
                groups.add(runs.subList(from, to));
                from = to;
                bytes = 0;
            }
            bytes += runs.get(to).largestBlockBytes();
        }
        groups.add(runs.subList(from, runs.size()));
        return groups;
    }

    /** One pass: each group becomes one run of a new file. */
    private void mergeEach(List<List<Run>> groups) {
        try (SpillFile input = file) {
            file = new SpillFile(resources);
            runs = new ArrayList<>();
            runStart = 0;
            for (List<Run> group : groups) {
                try (Feed merged = new RunMerge(resources, table, schema, grant, input, group, () -> BatchStep.NONE)) {
                    addRun(merged);
                }
            }
        }
        packers.close();
    }

    /** Packs rows on all cores and writes them. With no order, they go as they lie. */
    private void append(Batch rows, int @Nullable [] order, int count) {
        long rowBytes = SpillBlock.windowBytes(slotBytesPerRow, 1, textBytesPerRow(rows));
        long blockBytes = RunMerge.roomForRuns(grant) / PLANNED_RUNS;
        // Very wide rows get blocks below the minimum, so that a merge still takes several runs.
        long fewest = Math.min(MIN_BLOCK_ROWS, Math.max(1, blockBytes * MIN_BLOCK_ROWS / rowBytes));
        int blockRows = (int) Math.max(fewest, Math.min(MAX_BLOCK_ROWS, blockBytes / rowBytes));
        int jobRows = (int) Math.max(1, Math.min(BLOCKS_PER_JOB * blockBytes / rowBytes / blockRows, BLOCKS_PER_JOB))
                * blockRows;
        long jobBytes = Math.min(grant.bytes(), jobRows * rowBytes / 2);
        int next = 0;
        while (next < count || packers.hasRunning()) {
            Packer packer = next < count ? packers.acquire(jobBytes) : null;
            if (packer == null) {
                writeOldest();
            } else {
                int from = next;
                int to = Math.min(count, from + jobRows);
                packers.start(packer, () -> packer.pack(rows, order, from, to, blockRows));
                next = to;
            }
        }
    }

    private void writeOldest() {
        Packer done = packers.awaitOldest();
        file.append(done.output.array(), done.output.size());
        largestBlockBytes = Math.max(largestBlockBytes, done.largestBytes);
        packers.recycle(done);
    }

    private void endRun() {
        if (file.size() > runStart) {
            runs.add(new Run(runStart, file.size(), largestBlockBytes));
        }
        runStart = file.size();
        largestBlockBytes = 0;
    }

    /** In a small block, each row may bring a string of its own in every column. */
    private static long textBytesPerRow(Batch rows) {
        long bytes = 0;
        for (int column = 0; column < rows.schema().size(); column++) {
            if (rows.vector(column) instanceof BytesVector text) {
                bytes += text.pool().textBytes() / Math.max(1, text.pool().size());
            }
        }
        return bytes;
    }

    private final class Packer implements Worker {
        private final BlockCodec codec = new BlockCodec();
        private final ByteSink output = new ByteSink();
        private int[] inPlace = {};
        private long largestBytes;

        void pack(Batch rows, int @Nullable [] order, int from, int to, int blockRows) {
            output.truncate(0);
            largestBytes = 0;
            for (int start = from; start < to; start += blockRows) {
                int count = Math.min(blockRows, to - start);
                int textBytes = order == null
                        ? codec.encode(rows, timeColumn, rowsFrom(start, count), 0, count, output)
                        : codec.encode(rows, timeColumn, order, start, start + count, output);
                largestBytes = Math.max(largestBytes, SpillBlock.windowBytes(slotBytesPerRow, count, textBytes));
            }
        }

        @Override
        public void close() {}

        private int[] rowsFrom(int first, int count) {
            inPlace = inPlace.length < count ? new int[count] : inPlace;
            Arrays.setAll(inPlace, i -> first + i);
            return inPlace;
        }
    }
}
