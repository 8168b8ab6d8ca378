package io.ticklake.engine.internal.replay;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.internal.batch.Batch;
import org.jspecify.annotations.Nullable;

/** Batches in replay order, from a table or computed from another feed. Not thread-safe. */
public interface Feed extends AutoCloseable {
    /**
     * The batches' columns, and the places among them of those that give the order.
     *
     * @param sequence -1 if there is none
     * @param bars whether the rows are bars, which go before other feeds' ticks of the same instant
     */
    record Keys(Schema schema, int time, int symbol, int sequence, boolean bars) {
        /** For batches of a schema that are in the order of a table. */
        public static Keys of(Schema schema, SourceSpec order, boolean bars) {
            int sequence = order.sequenceColumn() == null ? -1 : schema.indexOf(order.sequenceColumn());
            return new Keys(
                    schema, schema.indexOf(order.timeColumn()), schema.indexOf(order.symbolColumn()), sequence, bars);
        }

        public ColumnType timeType() {
            return schema.column(time).type();
        }
    }

    Keys keys();

    /** The next batch, which is not empty and is valid until the next call; null after the last. */
    @Nullable
    Batch next();

    @Override
    void close();
}
