package io.ticklake.engine.internal.write;

import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.keys.Duplicates;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.spill.SpilledRuns;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One write: rows in any order and of any number become files under one arrival key. They are sorted in memory while they
 * fit in their part of its grant, and as {@link SpilledRuns} beyond that. Closing it before {@link #finish} leaves nothing
 * behind. Not thread-safe.
 *
 * <p>Most input comes day after day, so a finished partition is written while the next one arrives. Should a later row go
 * back after all, those files are recalled as a spill and merged with the rest, so a day is never split for having come in parts.
 *
 * <p>Under a key, rows that repeat one are dropped where a partition's rows come together, just before they are written.
 */
public final class TableWrite implements AutoCloseable {
    private static final int MAX_BUFFER_ROWS = 1 << 26;
    private static final int STEP_ROWS = 4096;

    /** A partition with fewer rows is kept back: it is likely the first symbol of an input that goes symbol by symbol. */
    private static final int MIN_EARLY_ROWS = 1 << 15;

    private final Target target;
    private final Arrival arrival;
    private final Consumer<Batch> extraCheck;
    private final Grant grant;

    /** For the buffer, and for merging the spills once that is empty. */
    private final Grant sorting;

    private final Grant encoding;
    private final int slotBytesPerRow;
    private final int timeColumn;
    private final PartitionOrder order;
    private final MemoryBudget.Reservation memory;
    private final List<FileEntry> written = new ArrayList<>();
    /** The order of the spills. Under a key it ignores the sequence, so that duplicates stay in their order of arrival. */
    private final TableSpec spillSpec;

    private final int scratchBytesPerRow;

    private Batch buffer;
    private TickSorter sorter;
    private @Nullable Duplicates duplicates;
    private @Nullable SpilledRuns spills;
    private @Nullable OrderedWriter writer;
    private long rowsAdded;
    private long rowsSinceStep;

    /** {@code extraCheck} sees each batch that has passed the table's own checks, and refuses it by throwing. */
    public TableWrite(Target target, Arrival arrival, Consumer<Batch> extraCheck) {
        Schema schema = target.table().schema();
        this.target = target;
        this.arrival = arrival;
        this.extraCheck = extraCheck;
        this.grant = target.resources()
                .memory()
                .grant("The write to " + target.store().locate(target.prefix()));
        this.sorting = grant.part("sorting");
        this.encoding = grant.part("encoding");
        TableSpec table = target.table();
        this.spillSpec = table.key() == null ? table : TableSpec.of(schema, table.timeColumn(), table.symbolColumn());
        this.scratchBytesPerRow = TickSorter.BYTES_PER_ROW + (table.key() == null ? 0 : Duplicates.BYTES_PER_ROW);
        this.slotBytesPerRow = Batch.rowBytes(schema) + scratchBytesPerRow;
        this.timeColumn = schema.indexOf(target.table().timeColumn());
        this.order = new PartitionOrder(target.table());
        this.memory = sorting.reservation();
        this.buffer = new Batch(schema);
        this.sorter = new TickSorter(table, schema);
        this.duplicates = newDuplicates(table);
    }

    Target target() {
        return target;
    }

    /** How many bytes of rows it can sort without spilling, at present. */
    long bufferBytes() {
        return sorting.bytes();
    }

    /** Checks and copies a batch of the table's schema. */
    public void add(Batch rows) {
        RowChecks.check(target.table(), rows, rowsAdded);
        extraCheck.accept(rows);
        long[] times = rows.longs(timeColumn).values();
        int from = 0;
        while (from < rows.size()) {
            grant.requireNotCancelled();
            follow(order.stepTo(times[from]));
            long maxBytes = sorting.bytes();
            int maxRows = (int) Math.max(1, Math.min(MAX_BUFFER_ROWS, maxBytes / slotBytesPerRow));
            if (buffer.size() >= maxRows || heldBytes() >= maxBytes) {
                spill();
            }
            int most = Math.min(Math.min(STEP_ROWS, rows.size() - from), maxRows - buffer.size());
            int count = order.rowsBeforeStep(times, from, most);
            buffer.reserve(Math.min(maxRows, Integer.highestOneBit(buffer.size() + count) * 2));
            buffer.append(rows, from, count);
            memory.take(heldBytes(), "Sorting rows this wide");
            rowsSinceStep += count;
            from += count;
        }
        rowsAdded += rows.size();
    }

    /** Writes the files, makes them durable and returns them. The caller commits or deletes them. */
    public List<FileEntry> finish() {
        try {
            writeHeldRows();
            finishFiles();
            List<FileEntry> files = List.copyOf(written);
            written.clear();
            return files;
        } finally {
            close();
        }
    }

    @Override
    public void close() {
        releaseBuffer();
        closeSpills();
        closeWriter();
        discardWritten();
        grant.close();
    }

    private void follow(PartitionOrder.Step step) {
        if (step == PartitionOrder.Step.BACK) {
            recallWritten();
        } else if (step == PartitionOrder.Step.FORWARD) {
            if (rowsSinceStep >= MIN_EARLY_ROWS || spills != null || heldBytes() >= sorting.bytes() / 2) {
                writeHeldRows();
            }
            rowsSinceStep = 0;
        }
    }

    /** Hands on the buffer and the spills, which hold whole partitions. */
    private void writeHeldRows() {
        if (spills == null) {
            BitSet losers = losersIn(buffer);
            if (!losers.isEmpty() || !writer().addIfOneSegment(buffer)) {
                writeSorted(buffer, losers);
            }
            clearBuffer();
            return;
        }
        SpilledRuns runs = spill();
        releaseBuffer();
        try (Feed merged = runs.merge(() -> BatchStep.NONE)) {
            for (Batch rows = merged.next(); rows != null; rows = merged.next()) {
                if (duplicates == null) {
                    writer().add(rows);
                } else {
                    writeSorted(rows, duplicates.losersIn(rows));
                }
            }
        }
        closeSpills();
    }

    private BitSet losersIn(Batch rows) {
        return duplicates == null ? new BitSet() : duplicates.losersIn(rows);
    }

    private void writeSorted(Batch rows, BitSet leftOut) {
        int[] order = sorter.inReplayOrder(rows);
        int count = rows.size();
        if (!leftOut.isEmpty()) {
            count = 0;
            for (int i = 0; i < rows.size(); i++) {
                order[count] = order[i];
                count += leftOut.get(order[i]) ? 0 : 1;
            }
        }
        writer().add(rows, order, count);
    }

    /** Turns the files so far into a spill, which goes before every later one that shares a partition with it. */
    private void recallWritten() {
        finishFiles();
        if (!written.isEmpty()) {
            try (OrderedRows rows = target.replay(written, encoding)) {
                spills().addRun(rows);
            }
            discardWritten();
        }
    }

    private SpilledRuns spill() {
        // The workers that pack the run need the writer's memory.
        finishFiles();
        TickSorter runSorter = duplicates == null ? sorter : new TickSorter(spillSpec, buffer.schema());
        SpilledRuns runs = spills();
        runs.addRun(buffer, runSorter.inReplayOrder(buffer), buffer.size());
        clearBuffer();
        return runs;
    }

    /** Empties the buffer, and frees its arrays if other operations have taken their memory meanwhile. */
    private void clearBuffer() {
        buffer.clear();
        if (memory.bytes() > sorting.bytes() * 3 / 2) {
            releaseBuffer();
        }
    }

    private void finishFiles() {
        if (writer != null) {
            written.addAll(writer.finish());
            closeWriter();
        }
    }

    /** Text counts twice, since a pool is copied when it grows. */
    private long heldBytes() {
        return buffer.usedBytes() + buffer.textBytes() + (long) buffer.size() * scratchBytesPerRow;
    }

    private OrderedWriter writer() {
        if (writer == null) {
            writer = new OrderedWriter(target, arrival, encoding);
        }
        return writer;
    }

    private SpilledRuns spills() {
        if (spills == null) {
            spills = new SpilledRuns(target.resources(), SourceSpec.of(spillSpec), buffer.schema(), sorting);
        }
        return spills;
    }

    private void closeWriter() {
        if (writer != null) {
            writer.close();
            writer = null;
        }
    }

    private void closeSpills() {
        if (spills != null) {
            spills.close();
            spills = null;
        }
    }

    private void discardWritten() {
        target.discard(written.stream().map(FileEntry::path).toList());
        written.clear();
    }

    private void releaseBuffer() {
        buffer = new Batch(buffer.schema());
        sorter = new TickSorter(target.table(), buffer.schema());
        duplicates = newDuplicates(target.table());
        memory.close();
    }

    private static @Nullable Duplicates newDuplicates(TableSpec table) {
        return table.key() == null ? null : new Duplicates(table.key(), table.schema());
    }
}
