package io.ticklake.engine.internal.bars;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.internal.batch.Batch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects finished bars as the rows of a batch, in no order. Not thread-safe. */
final class ClosedBars {
    // The places of the columns.
    static final int SYMBOL = 0;
    static final int END = 2;
    private static final int START = 1;
    private static final int OPEN = 3;
    private static final int HIGH = 4;
    private static final int LOW = 5;
    private static final int CLOSE = 6;
    private static final int VOLUME = 7;
    private static final int VWAP = 8;
    private static final int TICKS = 9;

    private static final int GROWTH_ROWS = 1024;

    private final boolean sized;
    private final boolean resampled;
    private final boolean wholeVolume;

    private Batch batch;
    private Batch handedOver;
    private long handovers;

    // The batch's arrays. It grows ahead of the bars, so that adding one is little more than ten stores.
    private final long[][] slots = new long[TICKS + 1][];
    private int[] entries = {};
    private int room;
    private int size;

    /** Unless they are {@code sized}, bars have no volume. {@code resampled} ones were made by {@link StoredBars}. */
    ClosedBars(Schema schema, boolean sized, boolean resampled) {
        this.resampled = resampled;
        this.batch = new Batch(schema);
        this.handedOver = new Batch(schema);
        this.sized = sized;
        this.wholeVolume = schema.column(VOLUME).type().isInteger();
    }

    /** The columns of bars. Volume is a whole number if sizes are. Only stored bars may not know their ticks. */
    static Schema schema(ColumnType time, @Nullable ColumnType size, boolean ticksKnown) {
        return new Schema(List.of(
                Column.required("symbol", ColumnType.STRING),
                Column.required("ts", time),
                Column.required("end", time),
                Column.required("open", ColumnType.DOUBLE),
                Column.required("high", ColumnType.DOUBLE),
                Column.required("low", ColumnType.DOUBLE),
                Column.required("close", ColumnType.DOUBLE),
                Column.optional("volume", size != null && size.isInteger() ? ColumnType.INT64 : ColumnType.DOUBLE),
                Column.optional("vwap", ColumnType.DOUBLE),
                new Column("ticks", ColumnType.INT64, !ticksKnown)));
    }

    int size() {
        return size;
    }

    /** Copies a bar, and empties it. */
    void take(OpenBar bar) {
        if (size == room) {
            grow();
        }
        if (bar.entryGeneration != handovers) {
            bar.entryGeneration = handovers;
            bar.entry = batch.bytes(SYMBOL).pool().add(bar.symbol, 0, bar.symbol.length);
        }
        int row = size++;
        entries[row] = bar.entry;
        slots[START][row] = bar.start;
        slots[END][row] = bar.end;
        slots[OPEN][row] = Double.doubleToRawLongBits(bar.open);
        slots[HIGH][row] = Double.doubleToRawLongBits(bar.high);
        slots[LOW][row] = Double.doubleToRawLongBits(bar.low);
        slots[CLOSE][row] = Double.doubleToRawLongBits(bar.close);
        slots[VOLUME][row] = wholeVolume ? (long) bar.volume : Double.doubleToRawLongBits(bar.volume);
        slots[VWAP][row] = Double.doubleToRawLongBits(bar.value / bar.volume);
        slots[TICKS][row] = bar.ticks;
        if (bar.volume == 0) {
            batch.vector(VWAP).setNull(row);
            if (!sized) {
                batch.vector(VOLUME).setNull(row);
            }
        }
        if (resampled) {
            slots[TICKS][row] = (long) bar.storedTicks;
            blankIfUnknown(VOLUME, row, bar.volume);
            blankIfUnknown(VWAP, row, bar.value);
            blankIfUnknown(TICKS, row, bar.storedTicks);
        }
        bar.empty();
    }

    /** Gives the bars so far away, until the next call, and starts afresh. */
    Batch handOver() {
        Batch full = batch;
        full.truncate(size);
        batch = handedOver;
        batch.clear();
        handedOver = full;
        handovers++;
        room = 0;
        size = 0;
        return full;
    }

    private void blankIfUnknown(int column, int row, double sum) {
        if (Double.isNaN(sum)) {
            batch.vector(column).setNull(row);
        }
    }

    private void grow() {
        for (int column = 0; column < slots.length; column++) {
            batch.vector(column).extend(GROWTH_ROWS);
        }
        entries = batch.bytes(SYMBOL).ids();
        Arrays.setAll(
                slots,
                column -> column == SYMBOL ? new long[0] : batch.longs(column).values());
        room += GROWTH_ROWS;
    }
}
