package io.ticklake.market.internal.futures;

import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.market.internal.futures.Stitcher.Adjustment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a batch of contracts' rows into one of series' rows. A row comes once for each series that follows its contract. */
final class SeriesRows implements BatchStep {
    private static final int[] NO_HOLDINGS = {};

    private final Schema schema;
    private final RowOrder input;
    private final List<Holding> holdings;
    private final Function<Holding, Adjustment> atFirstRow;
    private final MemoryBudget.Reservation buffers;
    private final List<String> series;
    private final Map<String, int[]> holdingsOfContract = new HashMap<>();
    private final Map<Integer, PriceReader> pricesByColumn = new HashMap<>();

    /** Ties of one instant go by symbol, which is now the series. Null where the input's order holds. */
    private final @Nullable TickSorter sorter;

    // By holding. Times are as stored, and an adjustment is null before the holding's first row.
    private final long[] starts;
    private final long[] ends;
    private final int[] seriesIds;
    private final @Nullable Adjustment[] adjustments;

    // By row of the result: the input's row, and the holding.
    private final IntVector sourceRows = (IntVector) Vector.of(ColumnType.INT32);
    private final IntVector rowHoldings = (IntVector) Vector.of(ColumnType.INT32);

    private final Batch picked;
    private final Batch computed;
    private final Batch sorted;

    /** {@code atFirstRow} is called once for each holding that has a row. */
    SeriesRows(Continuous plan, List<Holding> holdings, Grant grant, Function<Holding, Adjustment> atFirstRow) {
        RowType rows = plan.input().type();
        this.schema = plan.type().schema();
        this.input = rows.order();
        this.holdings = holdings;
        this.atFirstRow = atFirstRow;
        this.buffers = grant.reservation();
        this.series = holdings.stream().map(Holding::series).distinct().toList();
        this.sorter = series.size() > 1 && plan.order() != Order.NONE
                ? new TickSorter(plan.type().order())
                : null;
        this.starts = new long[holdings.size()];
        this.ends = new long[holdings.size()];
        this.seriesIds = new int[holdings.size()];
        this.adjustments = new Adjustment[holdings.size()];
        for (int id = 0; id < holdings.size(); id++) {
            Holding holding = holdings.get(id);
            TimeRange times = holding.times().intersect(plan.range());
            starts[id] = times.startIn(input.timeType());
            ends[id] = times.endIn(input.timeType());
            seriesIds[id] = series.indexOf(holding.series());
            holdingsOfContract.merge(holding.contract(), new int[] {id}, SeriesRows::concat);
        }
        plan.stitching()
                .prices()
                .forEach(name -> pricesByColumn.put(schema.indexOf(name), new PriceReader(rows, name)));
        this.picked = new Batch(rows.schema());
        this.computed = new Batch(schema);
        this.sorted = new Batch(schema);
    }

    @Override
    public Batch apply(Batch batch) {
        pick(batch);
        Batch rows = batch;
        if (series.size() > 1) {
            picked.view(batch, sourceRows.values(), 0, sourceRows.size());
            rows = picked;
        } else {
            batch.retain(sourceRows.values(), sourceRows.size());
        }
        Batch result = relabel(rows);
        if (sorter != null) {
            sorted.view(result, sorter.inReplayOrder(result), 0, result.size());
            result = sorted;
        }
        long indexBytes = sourceRows.heldBytes()
                + rowHoldings.heldBytes()
                + (sorter == null ? 0 : (long) TickSorter.BYTES_PER_ROW * result.size());
        buffers.take(
                indexBytes + picked.heldBytes() + computed.heldBytes() + sorted.heldBytes(), "Following contracts");
        return result;
    }

    @Override
    public void close() {
        buffers.close();
    }

    private void pick(Batch batch) {
        BytesVector contracts = batch.bytes(input.symbol());
        int[][] holdingsOfEntry = new int[contracts.pool().size()][];
        Arrays.setAll(
                holdingsOfEntry,
                entry -> holdingsOfContract.getOrDefault(contracts.pool().stringOf(entry), NO_HOLDINGS));
        long[] times = batch.longs(input.time()).values();
        int[] entries = contracts.ids();
        sourceRows.clear();
        rowHoldings.clear();
        for (int row = 0, size = batch.size(); row < size; row++) {
            for (int id : contracts.isNull(row) ? NO_HOLDINGS : holdingsOfEntry[entries[row]]) {
                if (starts[id] <= times[row] && times[row] < ends[id]) {
                    sourceRows.add(row);
                    rowHoldings.add(id);
                    if (adjustments[id] == null) {
                        adjustments[id] = atFirstRow.apply(holdings.get(id));
                    }
                }
            }
        }
    }

    /** The picked rows' own vectors, with new ones for the series and the stitched prices. Their symbols are the contracts. */
    private Batch relabel(Batch rows) {
        computed.clear();
        List<Vector> vectors = new ArrayList<>();
        for (int column = 0; column < rows.schema().size(); column++) {
            PriceReader prices = pricesByColumn.get(column);
            if (column == input.symbol()) {
                vectors.add(nameSeries(computed.bytes(column)));
            } else if (prices != null) {
                prices.show(rows);
                vectors.add(adjust(prices, computed.longs(column)));
            } else {
                vectors.add(rows.vector(column));
            }
        }
        vectors.add(rows.vector(input.symbol()));
        return new Batch(schema, vectors);
    }

    private Vector nameSeries(BytesVector target) {
        series.stream().map(Values::utf8).forEach(name -> target.pool().intern(name, 0, name.length));
        target.extend(rowHoldings.size());
        int[] ids = target.ids();
        int[] holdingOf = rowHoldings.values();
        for (int row = 0, size = target.size(); row < size; row++) {
            ids[row] = seriesIds[holdingOf[row]];
        }
        return target;
    }

    /** What stands for no price stays as it is, so that it still does. */
    private Vector adjust(PriceReader prices, LongVector target) {
        target.extend(rowHoldings.size());
        long[] bits = target.values();
        int[] holdingOf = rowHoldings.values();
        for (int row = 0, size = target.size(); row < size; row++) {
            if (prices.isNull(row)) {
                target.setNull(row);
            } else {
                Adjustment by = prices.hasPrice(row) ? requireNonNull(adjustments[holdingOf[row]]) : Adjustment.NONE;
                bits[row] = Double.doubleToRawLongBits(prices.valueAt(row) * by.factor() + by.offset());
            }
        }
        return target;
    }

    private static int[] concat(int[] first, int[] second) {
        return IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
    }
}
