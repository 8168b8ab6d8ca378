package io.ticklake.market.internal.actions;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.ColumnType;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.operator.StepColumn;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the names of companies in place of their tickers, and restores the order that this upsets. Not thread-safe. */
final class Renamer implements AutoCloseable {
    private static final int NO_SPAN = -1;

    private final Order needed;
    private final int timeColumn;
    private final byte[] @Nullable [] nameOfSpan;
    private final StepColumn column;
    private final TickSorter sorter;
    private final Batch sorted;
    private final MemoryBudget.Reservation memory;
    private BytesVector tickers = (BytesVector) Vector.of(ColumnType.STRING);
    private BytesVector names = tickers;
    private boolean renamedAny;

    // By entry of the tickers' pool: the span of its latest row, and the entry of that span's name.
    private int[] spanOfEntry = {};
    private int[] nameOfEntry = {};

    /** A span without a name keeps its ticker. */
    Renamer(RowOrder rows, Order needed, byte[] @Nullable [] nameOfSpan, Builder query) {
        this.needed = needed;
        this.timeColumn = rows.time();
        this.nameOfSpan = nameOfSpan;
        this.column = new StepColumn(ColumnType.STRING, query);
        this.sorter = new TickSorter(rows);
        this.sorted = new Batch(rows.schema());
        this.memory = query.grant().reservation();
    }

    /** Moves on to a batch's tickers, and returns the column that {@link #rename} fills. */
    Vector begin(BytesVector batchTickers) {
        tickers = batchTickers;
        names = (BytesVector) column.emptied(tickers.size());
        names.extend(tickers.size());
        spanOfEntry = new int[tickers.pool().size()];
        nameOfEntry = new int[spanOfEntry.length];
        Arrays.fill(spanOfEntry, NO_SPAN);
        renamedAny = false;
        return names;
    }

    /** Names so many rows, whose spans the array holds from its start. */
    void rename(int[] spans, int from, int count) {
        int[] entries = tickers.ids();
        int[] target = names.ids();
        for (int i = 0; i < count; i++) {
            int entry = entries[from + i];
            if (spanOfEntry[entry] != spans[i]) {
                enter(entry, spans[i]);
            }
            target[from + i] = nameOfEntry[entry];
        }
    }

    /** The renamed batch, sorted if it has to be: ties go by symbol, and a company's rows may have come under two. */
    Batch inOrder(Batch renamed) {
        if (!renamedAny
                || needed == Order.NONE
                || (needed == Order.TOTAL && keepsTiesInOrder(renamed))
                || (needed == Order.BY_SYMBOL && sorter.isOrderedWithinSymbols(renamed))) {
            return renamed;
        }
        int rows = renamed.size();
        memory.require(
                (long) rows * (Batch.rowBytes(renamed.schema()) + TickSorter.BYTES_PER_ROW), "Ordering renamed ticks");
        int[] order = sorter.inReplayOrder(renamed);
        if (IntStream.range(0, rows).allMatch(row -> order[row] == row)) {
            return renamed;
        }
        sorted.view(renamed, order, 0, rows);
        return sorted;
    }

    @Override
    public void close() {
        column.close();
        memory.close();
    }

    /** The rows came in replay order, so only neighbours of one time and two tickers can have changed places. */
    private boolean keepsTiesInOrder(Batch renamed) {
        long[] times = renamed.longs(timeColumn).values();
        int[] entries = tickers.ids();
        int[] ids = names.ids();
        int rows = renamed.size();
        for (int row = 1; row < rows; row++) {
            if (times[row] == times[row - 1]
                    && entries[row] != entries[row - 1]
                    && names.pool().compare(ids[row - 1], ids[row]) >= 0) {
                return false;
            }
        }
        return true;
    }

    private void enter(int entry, int span) {
        byte[] name = requireNonNullElse(nameOfSpan[span], tickers.pool().copyOf(entry));
        renamedAny |= nameOfSpan[span] != null;
        spanOfEntry[entry] = span;
        nameOfEntry[entry] = names.pool().intern(name, 0, name.length);
    }
}
