package io.ticklake.engine.internal.asof;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Each series' last row, or each column's last value that is not null. Not thread-safe.
 *
 * <p>Taking in a row stores only an index, and values are copied when someone asks for them. A negative index is the
 * complement of a row of the batch on show. Any other is a row that was kept from earlier batches.
 *
 * <p>Columns that always come from the same row form a group, and share their indexes. Without filling, all columns are one
 * group. With it, each nullable column is a further group.
 */
final class LastValues {
    /** The index of a kept row that is null in every column. */
    static final int NONE = 0;

    /** The group of the columns that come from the last row of all. */
    static final int LAST_ROW = 0;

    private final SeriesIds series;
    private final SeriesMemory memory;
    private final int timeColumn;
    private final long nanosPerUnit;
    private final int[] groupOfColumn;

    /** For each group but the first: its column. */
    private final int[] filledColumns;

    // By group and series: the index of its value, and the time of that value if it is a kept one.
    private final int[][] indexes;
    private final long[][] keptTimes;

    private final Batch noRows;
    private Batch shown;
    private Batch kept;
    private Batch spare;
    private int seriesCount;
    private int[] picked = {};
    private int[] rows = {};

    LastValues(RowOrder order, boolean fills, SeriesIds series, SeriesMemory memory) {
        Schema schema = order.schema();
        this.series = series;
        this.memory = memory;
        this.timeColumn = order.time();
        this.nanosPerUnit = Times.nanosPerUnit(order.timeType());
        List<Integer> keys = List.of(order.time(), order.symbol(), order.start());
        this.filledColumns = IntStream.range(0, schema.size())
                .filter(column -> fills && schema.column(column).nullable() && !keys.contains(column))
                .toArray();
        this.groupOfColumn = new int[schema.size()];
        IntStream.range(0, filledColumns.length).forEach(i -> groupOfColumn[filledColumns[i]] = i + 1);
        this.indexes = new int[filledColumns.length + 1][0];
        this.keptTimes = new long[indexes.length][0];
        this.noRows = new Batch(schema);
        this.shown = noRows;
        this.kept = new Batch(schema);
        this.spare = new Batch(schema);
        keep();
    }

    int groups() {
        return indexes.length;
    }

    int groupOf(int column) {
        return groupOfColumn[column];
    }

    /** The one column of a group other than {@link #LAST_ROW}. */
    Column columnOf(int group) {
        return kept.schema().column(filledColumns[group - 1]);
    }

    int indexOf(int group, int id) {
        return indexes[group][id];
    }

    /** The time of the row that a series' value comes from; 0 if it has none. */
    long timeNanos(int group, int id) {
        return storedTime(group, id) * nanosPerUnit;
    }

    /** Grows to all the series that have an id by now. */
    void makeRoom() {
        if (seriesCount < series.size()) {
            charge();
            seriesCount = series.size();
            Arrays.setAll(indexes, group -> Arrays.copyOf(indexes[group], seriesCount));
            Arrays.setAll(keptTimes, group -> Arrays.copyOf(keptTimes[group], seriesCount));
        }
    }

    /** Starts on a batch whose series have their ids. It must not change until {@link #keep}. */
    void show(Batch batch) {
        shown = batch;
        makeRoom();
    }

    /** Makes a row of the batch on show the last of its series. */
    void take(int id, int row) {
        indexes[LAST_ROW][id] = ~row;
        for (int i = 0; i < filledColumns.length; i++) {
            if (!shown.vector(filledColumns[i]).isNull(row)) {
                indexes[i + 1][id] = ~row;
            }
        }
    }

    /** Takes in a whole batch for one group, and is done with it. */
    void takeAll(Batch batch, SeriesLookup lookup, int group) {
        lookup.show(batch);
        show(batch);
        int[] indexOfSeries = indexes[group];
        for (int row = 0; row < batch.size(); row++) {
            indexOfSeries[lookup.seriesOf(row)] = ~row;
        }
        keep();
    }

    /** Copies what it still needs of the batch on show. Indexes that it gave out before are void. */
    void keep() {
        spare.clear();
        for (int column = 0; column < groupOfColumn.length; column++) {
            spare.vector(column).addNull();
            copy(column, indexes[groupOf(column)], seriesCount, spare.vector(column));
        }
        for (int group = 0; group < groups(); group++) {
            for (int id = 0; id < seriesCount; id++) {
                keptTimes[group][id] = storedTime(group, id);
                indexes[group][id] = indexes[group][id] == NONE ? NONE : id + 1;
            }
        }
        Batch filled = spare;
        spare = kept;
        kept = filled;
        shown = noRows;
        charge();
    }

    /** Appends a column's values at the first {@code count} of some indexes. */
    void copy(int column, int[] wanted, int count, Vector target) {
        picked = picked.length < count ? new int[count] : picked;
        rows = rows.length < count ? new int[count] : rows;
        Vector values = kept.vector(column);
        int keptRows = values.size();
        int picks = 0;
        for (int i = 0; i < count; i++) {
            rows[i] = wanted[i] < 0 ? keptRows + picks : wanted[i];
            if (wanted[i] < 0) {
                picked[picks++] = ~wanted[i];
            }
        }
        values.gather(shown.vector(column), picked, 0, picks, 0);
        target.gather(values, rows, 0, count, 0);
        values.truncate(keptRows);
    }

    /** The values of these series, a row for each. */
    Batch rowsOf(int[] ids) {
        Batch result = new Batch(kept.schema());
        for (int column = 0; column < groupOfColumn.length; column++) {
            int[] ofGroup = indexes[groupOf(column)];
            copy(column, Arrays.stream(ids).map(id -> ofGroup[id]).toArray(), ids.length, result.vector(column));
        }
        return result;
    }

    private long storedTime(int group, int id) {
        int index = indexes[group][id];
        return index < 0 ? shown.longs(timeColumn).values()[~index] : keptTimes[group][id];
    }

    /** A series has an index and a time in each group, its places in two queues and in the scratch arrays, and a row in up to four copies. */
    private void charge() {
        long slots = 4L * Batch.rowBytes(kept.schema());
        long text = 4 * (kept.usedBytes() - (long) kept.size() * Batch.rowBytes(kept.schema()));
        memory.require(groups() * (long) (Integer.BYTES + Long.BYTES) + 4 * Integer.BYTES + slots, Math.max(0, text));
    }
}
