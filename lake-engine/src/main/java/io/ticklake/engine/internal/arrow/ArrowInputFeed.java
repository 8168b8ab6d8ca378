package io.ticklake.engine.internal.arrow;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.engine.internal.write.RowChecks;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import java.io.IOException;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Checks a user's batches as an append would, and puts the rows of each instant in replay order. Their time must not step back. */
final class ArrowInputFeed implements Feed {
    private final ArrowInput plan;
    private final RowOrder order;
    private final ArrowImport copier;
    private final TickSorter sorter;
    private final MemoryBudget.Reservation memory;
    private final Batch sorted;
    private @Nullable ArrowReader reader;

    /** The rows that have been read and not yet given out. */
    private Batch waiting;

    private Batch given;
    private long rowsRead;
    private long latest = Long.MIN_VALUE;

    /** How many of the waiting rows are earlier than the latest. */
    private int complete;

    private boolean ended;

    ArrowInputFeed(ArrowInput plan, Grant grant) {
        this.plan = plan;
        this.order = plan.type().order();
        this.copier = new ArrowImport(order.schema(), this::add);
        this.sorter = new TickSorter(order);
        this.memory = grant.reservation();
        this.sorted = new Batch(order.schema());
        this.waiting = new Batch(order.schema());
        this.given = new Batch(order.schema());
    }

    @Override
    public RowOrder order() {
        return order;
    }

    @Override
    public @Nullable Batch next() {
        while (complete == 0 && !ended) {
            ended = !load();
        }
        int rows = ended ? waiting.size() : complete;
        Batch ready = waiting;
        waiting = given;
        given = ready;
        waiting.clear();
        waiting.append(ready, rows, ready.size() - rows);
        ready.truncate(rows);
        complete = 0;
        if (rows == 0) {
            return null;
        }
        sorted.view(ready, sorter.inReplayOrder(ready), 0, rows);
        return sorted;
    }

    @Override
    public void close() {
        memory.close();
        ArrowReader opened = reader;
        reader = null;
        try {
            if (opened != null) {
                opened.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private boolean load() {
        try {
            reader = reader == null ? plan.batches().call() : reader;
            boolean loaded = reader.loadNextBatch();
            if (loaded) {
                copier.add(reader.getVectorSchemaRoot(), reader);
            }
            return loaded;
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw failure(e);
        }
    }

    private void add(Batch rows) {
        RowChecks.check(plan.spec(), rows, rowsRead);
        long[] times = rows.longs(order.time()).values();
        for (int row = 0; row < rows.size(); row++) {
            if (times[row] < latest) {
                throw new InvalidInputException("Row " + (rowsRead + row + 1) + " of the Arrow batches is at "
                        + Times.toInstant(times[row], order.timeType()) + ", before the row above it. Sort them by '"
                        + order.schema().column(order.time()).name()
                        + "', or append them to a table, which sorts them");
            }
            complete = times[row] > latest ? waiting.size() + row : complete;
            latest = times[row];
        }
        rowsRead += rows.size();
        waiting.append(rows, 0, rows.size());
        memory.require(3 * waiting.usedBytes(), "Holding an Arrow batch of " + waiting.size() + " or more rows");
    }

    private StorageException failure(Exception cause) {
        return new StorageException(
                "The Arrow input failed after " + rowsRead + " rows: " + cause.getMessage(), false, cause);
    }
}
