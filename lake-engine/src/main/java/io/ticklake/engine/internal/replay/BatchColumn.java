package io.ticklake.engine.internal.replay;

import io.ticklake.TickBatchCursor;
import io.ticklake.engine.internal.feed.ColumnView;
import org.jspecify.annotations.Nullable;

/** One column of the current batch of a {@link ReplayBatches}, with a view for each source. */
abstract class BatchColumn implements TickBatchCursor.Values {
    final MergedTicks ticks;
    final ColumnView[] views;
    private long copiedNumber = -1;

    private BatchColumn(MergedTicks ticks, ColumnView[] views) {
        this.ticks = ticks;
        this.views = views;
    }

    @Override
    public final boolean isNull(int index) {
        int row = ticks.rowOf(index);
        return viewOf(index).isNull(row);
    }

    final ColumnView viewOf(int tick) {
        return views[ticks.sourceOf(tick)];
    }

    /** Runs the copy unless the current batch has had it. */
    final void once(Runnable copy) {
        ticks.requireSome();
        if (copiedNumber != ticks.number()) {
            copy.run();
            copiedNumber = ticks.number();
        }
    }

    static final class AsDouble extends BatchColumn implements TickBatchCursor.DoubleColumn {
        private final double[] values = new double[MergedTicks.MAX_TICKS];
        private final Runnable copy = this::copy;

        AsDouble(MergedTicks ticks, ColumnView[] views) {
            super(ticks, views);
        }

        @Override
        public double[] values() {
            once(copy);
            return values;
        }

        private void copy() {
            if (ticks.hasLoneInput()) {
                views[0].toDoublesOrNaN(ticks.from[0], ticks.to[0], values);
                return;
            }
            for (int tick = 0, count = ticks.size(); tick < count; tick++) {
                values[tick] = viewOf(tick).numberOrNaN(ticks.rowOf(tick));
            }
        }
    }

    static final class AsLong extends BatchColumn implements TickBatchCursor.LongColumn {
        private final long[] values = new long[MergedTicks.MAX_TICKS];
        private final Runnable copy = this::copy;

        AsLong(MergedTicks ticks, ColumnView[] views) {
            super(ticks, views);
        }

        @Override
        public long[] values() {
            once(copy);
            return values;
        }

        private void copy() {
            if (ticks.hasLoneInput()) {
                views[0].toLongs(ticks.from[0], ticks.to[0], values);
                return;
            }
            for (int tick = 0, count = ticks.size(); tick < count; tick++) {
                values[tick] = viewOf(tick).isPresent() ? viewOf(tick).asLong(ticks.rowOf(tick)) : 0;
            }
        }
    }

    static final class AsString extends BatchColumn implements TickBatchCursor.StringColumn {
        AsString(MergedTicks ticks, ColumnView[] views) {
            super(ticks, views);
        }

        @Override
        public @Nullable String get(int index) {
            return isNull(index) ? null : viewOf(index).asString(ticks.rowOf(index));
        }
    }
}
