package io.ticklake.engine.internal.bars;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarAggregate;
import io.ticklake.internal.BarAggregate.Kind;
import io.ticklake.internal.EnumNames;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;

/** One further column of bars: its value so far for each series. It passes over null and NaN. Not thread-safe. */
final class Aggregator {
    static final int BYTES_PER_SERIES = 32;

    private final Kind kind;
    private final String column;
    private final ColumnView view;
    private final boolean floating;
    private final boolean whole;
    private Vector input;

    // By series. A slot holds a stored value, or for a sum of doubles its bits.
    private boolean[] present = {};
    private long[] slots = {};
    private byte[][] texts = {};

    /** Each text of the batch is copied at most once, and shared by the series that hold it. */
    private byte[][] textOfEntry = {};

    Aggregator(BarAggregate aggregate, Schema ticks) {
        ColumnType type = ticks.column(aggregate.column()).type();
        this.kind = aggregate.kind();
        this.column = aggregate.column();
        this.view = ColumnView.of(ticks, column);
        this.floating = type.isFloatingPoint();
        this.whole = type.isInteger();
        this.input = Vector.of(type);
    }

    /** The column that it adds to bars of these ticks. */
    static Column columnOf(BarAggregate aggregate, Schema ticks) {
        ColumnType type = ticks.column(aggregate.column()).type();
        boolean fits = switch (aggregate.kind()) {
            case FIRST, LAST -> true;
            case MIN, MAX -> !Vector.holdsBytes(type);
            case SUM -> type.isNumeric();
        };
        if (!fits) {
            throw new InvalidInputException("Bars cannot take the " + EnumNames.spell(aggregate.kind()) + " of column '"
                    + aggregate.column() + "', which is " + type + "; cast it to a number of up to 18 digits");
        }
        return Column.optional(
                aggregate.name(),
                aggregate.kind() != Kind.SUM ? type : type.isInteger() ? ColumnType.INT64 : ColumnType.DOUBLE);
    }

    void show(Batch ticks, int seriesCount) {
        input = view.show(ticks);
        textOfEntry = new byte[input instanceof BytesVector text ? text.pool().size() : 0][];
        if (present.length < seriesCount) {
            present = Arrays.copyOf(present, seriesCount);
            slots = Arrays.copyOf(slots, seriesCount);
            texts = Arrays.copyOf(texts, seriesCount);
        }
    }

    /** The text that it holds. */
    long textBytes() {
        return input instanceof BytesVector
                ? Arrays.stream(texts)
                        .mapToLong(text -> text == null ? 0 : text.length)
                        .sum()
                : 0;
    }

    void add(int series, int from, int to) {
        for (int row = from; row < to; row++) {
            if (view.isNull(row) || (floating && Double.isNaN(view.asDouble(row)))) {
                continue;
            } else if (kind == Kind.SUM) {
                slots[series] = sum(present[series] ? slots[series] : 0, row);
            } else if (!present[series] || replaces(slots[series], row)) {
                hold(series, row);
            }
            present[series] = true;
        }
    }

    /** Appends a series' value, and starts its next bar. */
    void take(int series, Vector target) {
        if (!present[series]) {
            target.addNull();
        } else if (target instanceof BytesVector text) {
            text.add(texts[series]);
        } else {
            Values.addStored(target, slots[series]);
        }
        present[series] = false;
    }

    private boolean replaces(long held, int row) {
        if (kind == Kind.FIRST || kind == Kind.LAST) {
            return kind == Kind.LAST;
        }
        int order = floating
                ? Double.compare(
                        view.asDouble(row),
                        input instanceof LongVector ? Double.longBitsToDouble(held) : Float.intBitsToFloat((int) held))
                : Long.compare(Values.stored(input, row), held);
        return kind == Kind.MIN ? order < 0 : order > 0;
    }

    private void hold(int series, int row) {
        if (input instanceof BytesVector text) {
            int entry = text.ids()[row];
            textOfEntry[entry] = textOfEntry[entry] == null ? text.pool().copyOf(entry) : textOfEntry[entry];
            texts[series] = textOfEntry[entry];
        } else {
            slots[series] = Values.stored(input, row);
        }
    }

    private long sum(long soFar, int row) {
        if (!whole) {
            return Double.doubleToRawLongBits(Double.longBitsToDouble(soFar) + view.asDouble(row));
        }
        try {
            return Math.addExact(soFar, Values.stored(input, row));
        } catch (ArithmeticException e) {
            throw new InvalidInputException(
                    "A bar's sum of column '" + column + "' does not fit an int64; cast it to double", e);
        }
    }
}
