package io.ticklake.engine.internal.replay;

import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TickCursor;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import org.jspecify.annotations.Nullable;

/**
 * One column of a cursor's current row. It is re-pointed at each batch's arrays. Each public interface has exactly one
 * class, so that a strategy's calls are inlined.
 */
abstract class CursorField implements TickCursor.Field {
    final ReplayCursor cursor;
    final ColumnType type;
    private final int column;
    Vector vector;
    long[] longs = {};
    int[] ints = {};

    private CursorField(ReplayCursor cursor, Schema schema, String name) {
        this.cursor = cursor;
        this.column = schema.indexOf(name);
        this.type = schema.column(column).type();
        this.vector = Vector.of(type);
    }

    @Override
    public final boolean isNull() {
        return vector.isNull(cursor.row);
    }

    void show(Batch batch) {
        vector = batch.vector(column);
        if (vector instanceof LongVector wide) {
            longs = wide.values();
        } else {
            ints = vector instanceof BytesVector text ? text.ids() : ((IntVector) vector).values();
        }
    }

    final void require(boolean readable, String name, String method) {
        if (!readable) {
            throw new InvalidInputException("Column '" + name + "' is " + type + ", which " + method
                    + " cannot read; objectField reads every type");
        }
    }

    static final class AsDouble extends CursorField implements TickCursor.DoubleField {
        /** Up to here a long is a double exactly, and so one division gives the nearest double to a decimal. */
        private static final long EXACT = 1L << 53;

        private final boolean isDouble;
        private final double divisor;

        AsDouble(ReplayCursor cursor, Schema schema, String name) {
            super(cursor, schema, name);
            require(type.isNumeric(), name, "doubleField");
            isDouble = type.equals(ColumnType.DOUBLE);
            divisor = Math.pow(10, type.scale());
        }

        @Override
        public double get() {
            if (isNull()) {
                return Double.NaN;
            }
            return isDouble ? Double.longBitsToDouble(longs[cursor.row]) : converted(cursor.row);
        }

        private double converted(int row) {
            if (vector instanceof IntVector) {
                return type.isFloatingPoint() ? (double) Float.intBitsToFloat(ints[row]) : (double) ints[row];
            } else if (vector instanceof LongVector && (type.scale() == 0 || Math.abs(longs[row]) <= EXACT)) {
                return (double) longs[row] / divisor;
            }
            return ((Number) requireNonNull(Values.get(vector, row))).doubleValue();
        }
    }

    static final class AsLong extends CursorField implements TickCursor.LongField {
        private final boolean narrow;
        private final long factor;

        AsLong(ReplayCursor cursor, Schema schema, String name) {
            super(cursor, schema, name);
            require(!type.isFloatingPoint() && !Vector.holdsBytes(type), name, "longField");
            narrow = vector instanceof IntVector;
            factor = type.isTimestamp() ? Times.nanosPerUnit(type) : 1;
        }

        @Override
        public long get() {
            return narrow ? ints[cursor.row] : Math.multiplyExact(longs[cursor.row], factor);
        }
    }

    static final class AsString extends CursorField implements TickCursor.StringField {
        private @Nullable String[] decoded = {};

        AsString(ReplayCursor cursor, Schema schema, String name) {
            super(cursor, schema, name);
            require(type.equals(ColumnType.STRING), name, "stringField");
        }

        @Override
        void show(Batch batch) {
            super.show(batch);
            decoded = new String[((BytesVector) vector).pool().size()];
        }

        @Override
        public @Nullable String get() {
            if (isNull()) {
                return null;
            }
            int id = ints[cursor.row];
            if (decoded[id] == null) {
                decoded[id] = ((BytesVector) vector).pool().stringOf(id);
            }
            return decoded[id];
        }
    }

    static final class AsObject extends CursorField implements TickCursor.ObjectField {
        AsObject(ReplayCursor cursor, Schema schema, String name) {
            super(cursor, schema, name);
        }

        @Override
        public @Nullable Object get() {
            return Values.get(vector, cursor.row);
        }
    }
}
