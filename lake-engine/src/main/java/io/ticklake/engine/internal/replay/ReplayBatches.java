package io.ticklake.engine.internal.replay;

import io.ticklake.TickBatchCursor;
import io.ticklake.engine.internal.work.Unreachable;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Copies the ticks of a {@link Merge} into arrays of its own, a batch at a time. A column is copied only when it is read. */
public final class ReplayBatches implements TickBatchCursor {
    private final Merge merge;
    private final Cleaner.Cleanable closeMerge;
    private final MergedTicks ticks;
    private final SymbolTable symbols = new SymbolTable();
    private final KeyColumns[] keyColumns;
    private final List<BatchColumn> columns = new ArrayList<>();
    private final int[] sources = new int[MergedTicks.MAX_TICKS];
    private final long[] timesNanos = new long[MergedTicks.MAX_TICKS];
    private final int[] symbolIds = new int[MergedTicks.MAX_TICKS];

    /** Takes over the merge, which is closed even if the program drops the cursor unclosed. */
    public ReplayBatches(Merge merge) {
        this.merge = merge;
        this.closeMerge = Unreachable.closeWith(this, merge::close);
        this.ticks = new MergedTicks(merge);
        this.keyColumns = IntStream.range(0, merge.inputCount())
                .mapToObj(input -> new KeyColumns(merge.input(input), symbols))
                .toArray(KeyColumns[]::new);
    }

    @Override
    public boolean next() {
        try {
            if (!ticks.advance()) {
                return false;
            }
            showNewBatches();
            if (ticks.hasLoneInput()) {
                copyKeys(keyColumns[0], ticks.from[0], ticks.size());
            } else {
                interleaveKeys();
            }
            return true;
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public int size() {
        return ticks.size();
    }

    @Override
    public int[] sources() {
        ticks.requireSome();
        return sources;
    }

    @Override
    public long[] timesNanos() {
        ticks.requireSome();
        return timesNanos;
    }

    @Override
    public int[] symbolIds() {
        ticks.requireSome();
        return symbolIds;
    }

    @Override
    public String symbol(int symbolId) {
        return symbols.name(symbolId);
    }

    @Override
    public int symbolCount() {
        return symbols.size();
    }

    @Override
    public DoubleColumn doubleColumn(String column) {
        return attach(new BatchColumn.AsDouble(ticks, ReadAs.DOUBLE.views(merge, column, "doubleColumn")));
    }

    @Override
    public LongColumn longColumn(String column) {
        return attach(new BatchColumn.AsLong(ticks, ReadAs.LONG.views(merge, column, "longColumn")));
    }

    @Override
    public StringColumn stringColumn(String column) {
        return attach(new BatchColumn.AsString(ticks, ReadAs.STRING.views(merge, column, "stringColumn")));
    }

    @Override
    public void close() {
        ticks.clear();
        closeMerge.clean();
    }

    private <C extends BatchColumn> C attach(C column) {
        for (int input = 0; input < keyColumns.length; input++) {
            column.views[input].show(merge.input(input).batch());
        }
        columns.add(column);
        return column;
    }

    private void showNewBatches() {
        for (int input = 0; input < keyColumns.length; input++) {
            if (ticks.startsBatchOf(input)) {
                keyColumns[input].show();
                for (BatchColumn column : columns) {
                    column.views[input].show(merge.input(input).batch());
                }
            }
        }
    }

    private void copyKeys(KeyColumns keys, int from, int count) {
        System.arraycopy(keys.times, from, timesNanos, 0, count);
        if (keys.nanosPerUnit != 1) {
            multiply(timesNanos, count, keys.nanosPerUnit);
        }
        System.arraycopy(keys.entries, from, symbolIds, 0, count);
        if (!translate(symbolIds, count, keys.idOfEntry)) {
            for (int tick = 0; tick < count; tick++) {
                symbolIds[tick] = symbolIds[tick] < 0 ? keys.identify(from + tick) : symbolIds[tick];
            }
        }
    }

    /** In place, since the JIT uses vector instructions only where source and target have one index. */
    private static void multiply(long[] values, int count, long factor) {
        for (int i = 0; i < count; i++) {
            values[i] *= factor;
        }
    }

    /** Replaces entries by their ids; false if some have none yet. */
    private static boolean translate(int[] entries, int count, int[] idOfEntry) {
        int anyUnset = 0;
        for (int i = 0; i < count; i++) {
            int id = idOfEntry[entries[i]];
            entries[i] = id;
            anyUnset |= id;
        }
        return anyUnset >= 0;
    }

    private void interleaveKeys() {
        for (int tick = 0, count = ticks.size(); tick < count; tick++) {
            int source = ticks.sourceOf(tick);
            int row = ticks.rowOf(tick);
            KeyColumns keys = keyColumns[source];
            sources[tick] = source;
            timesNanos[tick] = keys.times[row] * keys.nanosPerUnit;
            symbolIds[tick] = keys.identify(row);
        }
    }
}
