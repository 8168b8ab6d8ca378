package io.ticklake.engine.internal.replay;

import io.ticklake.ColumnType;
import io.ticklake.TickCursor;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import org.jspecify.annotations.Nullable;

/**
 * One column of a cursor's current row, with a view for each source. Each public interface has exactly one class, so that a
 * strategy's calls are inlined.
 */
abstract class CursorField implements TickCursor.Field {
    private static final int NO_SOURCE = -1;

    final ReplayCursor cursor;
    final ColumnView[] views;

    // A shortcut past the views, to the stored values of one source's batch if they are the answer as they stand.
    int longsSource = NO_SOURCE;
    int intsSource = NO_SOURCE;
    long[] longs = {};
    int[] ints = {};

    private CursorField(ReplayCursor cursor, ColumnView[] views) {
        this.cursor = cursor;
        this.views = views;
    }

    @Override
    public final boolean isNull() {
        cursor.requireTick();
        return view().isNull(cursor.row);
    }

    final ColumnView view() {
        return views[cursor.source];
    }

    void show(int source, Batch batch) {
        Vector vector = views[source].show(batch);
        longsSource = longsSource == source ? NO_SOURCE : longsSource;
        intsSource = intsSource == source ? NO_SOURCE : intsSource;
        if (isStoredAsRead(vector.type(), views[source])) {
            if (vector instanceof LongVector wide) {
                longsSource = source;
                longs = wide.values();
            } else if (vector instanceof IntVector narrow) {
                intsSource = source;
                ints = narrow.values();
            }
        }
    }

    /** Closes the shortcut while there is no tick, which spares it a check of its own. */
    void hide() {
        longsSource = NO_SOURCE;
        intsSource = NO_SOURCE;
    }

    boolean isStoredAsRead(ColumnType type, ColumnView view) {
        return false;
    }

    static final class AsDouble extends CursorField implements TickCursor.DoubleField {
        private static final long NAN = Double.doubleToRawLongBits(Double.NaN);

        // The same shortcut for doubles with nulls.
        private int flaggedSource = NO_SOURCE;
        private long[] flaggedBits = {};
        private byte[] nulls = {};

        AsDouble(ReplayCursor cursor, Merge merge, String name) {
            super(cursor, ReadAs.DOUBLE.views(merge, name, "doubleField"));
        }

        @Override
        boolean isStoredAsRead(ColumnType type, ColumnView view) {
            return !view.mightHaveNulls()
                    && (type.equals(ColumnType.DOUBLE) || (type.isInteger() && !type.equals(ColumnType.INT64)));
        }

        @Override
        public double get() {
            if (cursor.source == longsSource) {
                return Double.longBitsToDouble(longs[cursor.row]);
            } else if (cursor.source == intsSource) {
                return ints[cursor.row];
            } else if (cursor.source == flaggedSource) {
                // A mask, as a branch on nulls would often be mispredicted.
                return Double.longBitsToDouble(flaggedBits[cursor.row] | (NAN & -nulls[cursor.row]));
            }
            return isNull() ? Double.NaN : view().asDouble(cursor.row);
        }

        @Override
        void show(int source, Batch batch) {
            super.show(source, batch);
            Vector vector = views[source].vector();
            flaggedSource = flaggedSource == source ? NO_SOURCE : flaggedSource;
            if (vector.mightHaveNulls() && vector.type().equals(ColumnType.DOUBLE)) {
                flaggedSource = source;
                flaggedBits = ((LongVector) vector).values();
                nulls = vector.nullFlags();
            }
        }

        @Override
        void hide() {
            super.hide();
            flaggedSource = NO_SOURCE;
        }
    }

    static final class AsLong extends CursorField implements TickCursor.LongField {
        AsLong(ReplayCursor cursor, Merge merge, String name) {
            super(cursor, ReadAs.LONG.views(merge, name, "longField"));
        }

        @Override
        boolean isStoredAsRead(ColumnType type, ColumnView view) {
            // A null reads as 0, which its slot holds.
            return view.isPresent() && !type.equals(ColumnType.TIMESTAMP_US);
        }

        @Override
        public long get() {
            if (cursor.source == intsSource) {
                return ints[cursor.row];
            } else if (cursor.source == longsSource) {
                return longs[cursor.row];
            }
            return isNull() ? 0 : view().asLong(cursor.row);
        }
    }

    static final class AsString extends CursorField implements TickCursor.StringField {
        AsString(ReplayCursor cursor, Merge merge, String name) {
            super(cursor, ReadAs.STRING.views(merge, name, "stringField"));
        }

        @Override
        public @Nullable String get() {
            return isNull() ? null : view().asString(cursor.row);
        }
    }

    static final class AsObject extends CursorField implements TickCursor.ObjectField {
        AsObject(ReplayCursor cursor, Merge merge, String name) {
            super(cursor, ReadAs.OBJECT.views(merge, name, "objectField"));
        }

        @Override
        public @Nullable Object get() {
            return isNull() ? null : view().asObject(cursor.row);
        }
    }
}
