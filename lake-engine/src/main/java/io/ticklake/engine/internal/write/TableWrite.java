package io.ticklake.engine.internal.write;

import io.ticklake.Schema;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One write: rows in any order and of any number become files under one arrival key. They are sorted in memory while they
 * fit in half of the budget, and by way of {@link Spills} beyond that. Closing it before {@link #finish} leaves nothing
 * behind. Not thread-safe.
 */
public final class TableWrite implements AutoCloseable {
    private static final int MAX_BUFFER_ROWS = 1 << 26;
    private static final int STEP_ROWS = 4096;

    private final Target target;
    private final Arrival arrival;
    private final Consumer<Batch> extraCheck;
    private final long halfBytes;
    private final int maxRows;
    private final MemoryBudget.Reservation memory;
    private Batch buffer;
    private TickSorter sorter;
    private @Nullable Spills spills;
    private long rowsAdded;

    /** {@code extraCheck} sees each batch that has passed the table's own checks, and refuses it by throwing. */
    public TableWrite(Target target, Arrival arrival, Consumer<Batch> extraCheck) {
        Schema schema = target.table().schema();
        this.target = target;
        this.arrival = arrival;
        this.extraCheck = extraCheck;
        this.halfBytes = target.resources().memory().planningBytes() / 2;
        this.maxRows = (int)
                Math.max(1, Math.min(MAX_BUFFER_ROWS, halfBytes / (Batch.rowBytes(schema) + TickSorter.BYTES_PER_ROW)));
        this.memory = target.resources().memory().reservation();
        this.buffer = new Batch(schema);
        this.sorter = new TickSorter(target.table(), schema);
    }

    public Target target() {
        return target;
    }

    public long rowsAdded() {
        return rowsAdded;
    }

    /** Checks and copies a batch of the table's schema. */
    public void add(Batch rows) {
        RowChecks.check(target.table(), rows, rowsAdded);
        extraCheck.accept(rows);
        int from = 0;
        while (from < rows.size()) {
            if (buffer.size() == maxRows || heldBytes() >= halfBytes) {
                spill();
            }
            int count = Math.min(Math.min(STEP_ROWS, rows.size() - from), maxRows - buffer.size());
            buffer.reserve(Math.min(maxRows, Integer.highestOneBit(buffer.size() + count) * 2));
            buffer.append(rows, from, count);
            memory.require(heldBytes(), "Sorting rows this wide");
            from += count;
        }
        rowsAdded += rows.size();
    }

    /** Writes the files, makes them durable and returns them. The caller now answers for them. */
    public List<FileEntry> finish() {
        try (OrderedWriter writer = new OrderedWriter(target, arrival, halfBytes)) {
            if (spills == null) {
                writer.add(buffer, sorter.inReplayOrder(buffer));
            } else {
                Spills runs = spill();
                releaseBuffer();
                try (OrderedRows merged = runs.merge(halfBytes)) {
                    for (Batch rows = merged.next(); rows != null; rows = merged.next()) {
                        writer.add(rows);
                    }
                }
            }
            return writer.finish();
        } finally {
            close();
        }
    }

    @Override
    public void close() {
        releaseBuffer();
        if (spills != null) {
            spills.close();
            spills = null;
        }
    }

    private long heldBytes() {
        return buffer.usedBytes() + (long) buffer.size() * TickSorter.BYTES_PER_ROW;
    }

    private Spills spill() {
        if (spills == null) {
            spills = new Spills(target.resources(), target.table(), halfBytes);
        }
        spills.add(buffer, sorter.inReplayOrder(buffer));
        buffer.clear();
        return spills;
    }

    private void releaseBuffer() {
        buffer = new Batch(buffer.schema());
        sorter = new TickSorter(target.table(), buffer.schema());
        memory.close();
    }
}
