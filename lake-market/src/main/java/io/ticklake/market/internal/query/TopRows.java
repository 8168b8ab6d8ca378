package io.ticklake.market.internal.query;

import io.ticklake.Schema;
import io.ticklake.internal.batch.Batch;
import java.util.Arrays;

/** Collects the rows of {@link TopLevels} as whole records, and turns the columns that are wanted into a batch. Not thread-safe. */
final class TopRows {
    private final BookKeeper keeper;
    private final Batch batch;
    private final int recordLength;
    private final int seriesColumns;

    /** For each of the batch's columns after those of the series: its field in a record. */
    private final int[] fields;

    private long[] records = {};
    private int[] seriesOfRow = {};
    private int count;

    TopRows(TopLevels plan, BookKeeper keeper) {
        Schema schema = plan.type().schema();
        Schema all = new Schema(
                TopRecords.columns(plan.depth(), plan.events().columns().units()));
        this.keeper = keeper;
        this.batch = new Batch(schema);
        this.recordLength = all.size();
        this.seriesColumns = plan.type().series().size();
        this.fields = schema.names().stream()
                .skip(1L + seriesColumns)
                .mapToInt(all::indexOf)
                .toArray();
    }

    /** The length of its records together. */
    int longs() {
        return count * recordLength;
    }

    void clear() {
        count = 0;
        batch.clear();
    }

    void add(long time, int series, long[] record) {
        if (count == seriesOfRow.length) {
            int more = Math.max(4, count / 2);
            keeper.charge(more * ((long) recordLength * Long.BYTES + Batch.rowBytes(batch.schema())));
            seriesOfRow = Arrays.copyOf(seriesOfRow, count + more);
            records = Arrays.copyOf(records, Math.multiplyExact(seriesOfRow.length, recordLength));
        }
        System.arraycopy(record, 0, records, longs(), recordLength);
        seriesOfRow[count++] = series;
        batch.longs(0).add(time);
    }

    /** Valid until the next {@link #clear}. */
    Batch toBatch() {
        for (int i = 0; i < seriesColumns; i++) {
            batch.vector(1 + i).view(keeper.series.values().vector(i), seriesOfRow, 0, count);
        }
        for (int i = 0; i < fields.length; i++) {
            TopRecords.copy(records, recordLength, count, fields[i], batch.vector(1 + seriesColumns + i));
        }
        return batch;
    }
}
