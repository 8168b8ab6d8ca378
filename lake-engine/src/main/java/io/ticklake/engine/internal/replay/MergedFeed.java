package io.ticklake.engine.internal.replay;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link Merge} as batches of one schema: {@code ts}, {@code source}, {@code symbol}, then every other
 * selected column, null in the rows of a source that lacks it. Columns of one name and type are one; a name that is taken
 * otherwise gets its source's number, as in {@code size_1}.
 */
public final class MergedFeed implements Feed {
    private static final int BATCH_ROWS = 16_384;
    private static final int TIME = 0;
    private static final int SOURCE = 1;
    private static final int SYMBOL = 2;

    /** The merged columns, and for each source the name of its own column behind each merged one that it has. */
    public record Shape(Schema schema, List<Map<String, String>> origins) {
        /** For sources with these keys and these selected columns. */
        public static Shape of(List<RowOrder> keys, List<Schema> selected) {
            boolean nanos = keys.stream().anyMatch(each -> each.timeType().equals(ColumnType.TIMESTAMP_NS));
            Schema schema = Schema.of(
                    Column.required("ts", nanos ? ColumnType.TIMESTAMP_NS : ColumnType.TIMESTAMP_US),
                    Column.required("source", ColumnType.INT32),
                    Column.required("symbol", ColumnType.STRING));
            List<Map<String, String>> origins = new ArrayList<>();
            for (int source = 0; source < keys.size(); source++) {
                Map<String, String> origin = new HashMap<>();
                for (Column column : selected.get(source).columns()) {
                    int place = keys.get(source).schema().indexOf(column.name());
                    if (place != keys.get(source).time()
                            && place != keys.get(source).symbol()) {
                        String name = column.name();
                        while (schema.find(name).isPresent()
                                && (schema.indexOf(name) <= SYMBOL
                                        || !schema.column(name).type().equals(column.type())
                                        || origin.containsKey(
                                                schema.column(name).name()))) {
                            name += "_" + source;
                        }
                        schema = schema.find(name).isPresent()
                                ? schema
                                : schema.with(Column.optional(name, column.type()));
                        origin.put(schema.column(name).name(), column.name());
                    }
                }
                origins.add(origin);
            }
            return new Shape(schema, origins);
        }
    }

    private final Merge merge;
    private final Shape shape;
    private final Batch bySource;
    private final Batch merged;
    private final int[] sources = new int[BATCH_ROWS];
    private final int[] order = new int[BATCH_ROWS];

    /** The next row of the merge's current run, and where that ends. */
    private int row;

    private int end;

    /** Takes over the merge. */
    public MergedFeed(Merge merge, Shape shape) {
        this.merge = merge;
        this.shape = shape;
        this.bySource = new Batch(shape.schema);
        this.merged = new Batch(shape.schema);
    }

    @Override
    public RowOrder order() {
        return new RowOrder(shape.schema, TIME, RowOrder.NONE, SYMBOL, RowOrder.NONE);
    }

    /** Each source's share is one range of its batch, so those are copied whole and then interleaved. */
    @Override
    public @Nullable Batch next() {
        int[] counts = new int[merge.laneCount()];
        int[] ends = new int[merge.laneCount()];
        int size = 0;
        // Moving past the end of a lane's batch would replace rows that are not yet copied.
        while (size < BATCH_ROWS
                && (size == 0 || row < merge.lane(merge.source()).size())
                && (row < end || nextRun())) {
            sources[size++] = merge.source();
            counts[merge.source()]++;
            ends[merge.source()] = ++row;
        }
        bySource.clear();
        int[] next = new int[merge.laneCount()];
        for (int source = 0; source < next.length; source++) {
            next[source] = bySource.size();
            copy(source, ends[source] - counts[source], ends[source]);
        }
        for (int i = 0; i < size; i++) {
            order[i] = next[sources[i]]++;
        }
        merged.view(bySource, order, 0, size);
        return size == 0 ? null : merged;
    }

    @Override
    public void close() {
        merge.close();
    }

    private boolean nextRun() {
        boolean found = merge.nextRun();
        row = found ? merge.lane(merge.source()).row() : 0;
        end = found ? merge.end() : 0;
        return found;
    }

    private void copy(int source, int from, int to) {
        BatchCursor lane = merge.lane(source);
        for (int place = from; place < to; place++) {
            Values.addLong(bySource.vector(TIME), lane.timeNanos(place));
            bySource.ints(SOURCE).add(source);
        }
        bySource.vector(SYMBOL).append(lane.symbols(), from, to - from);
        for (int column = SYMBOL + 1; column < shape.schema.size(); column++) {
            String origin =
                    shape.origins.get(source).get(shape.schema.column(column).name());
            if (origin == null) {
                bySource.vector(column).addNulls(to - from);
            } else {
                bySource.vector(column)
                        .append(lane.batch().vector(lane.order().schema().indexOf(origin)), from, to - from);
            }
        }
    }
}
