package io.ticklake.engine.internal.feed;

import io.ticklake.ColumnType;
import io.ticklake.Schema;

/**
 * The columns of a feed's batches, and the indexes of those that give the replay order. An index is {@link #NONE} where
 * there is no such column.
 *
 * @param time when a row replays, which for a bar is its end
 * @param start for bars: their start, which orders those of one end and symbol
 */
public record RowOrder(Schema schema, int time, int sequence, int symbol, int start) {
    public static final int NONE = -1;

    /** Whether the rows are bars, which go before other feeds' ticks of the same instant. */
    public boolean bars() {
        return start != NONE;
    }

    public ColumnType timeType() {
        return schema.column(time).type();
    }
}
