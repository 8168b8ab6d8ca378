package io.ticklake.market.internal.actions;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.engine.internal.operator.StepColumn;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;

/** Adjusts one column of prices or sizes. Doubles are changed where they lie. Not thread-safe. */
final class Scaler implements AutoCloseable {
    /** Around this number, the doubles are exactly 1 apart. */
    private static final double WHOLE_NUMBERS = 0x1.8p52;

    final int column;

    private final ColumnView input;
    private final Factors.Ratios ratios;
    private final StepColumn converted;
    private long[] target = {};

    // By entry of the tickers' pool: the ratio of the span that it is in.
    private double[] up = {};
    private double[] down = {};

    /** Dividing is the slowest part, and after the anchor no price needs it. */
    private boolean divides;

    Scaler(Schema unadjusted, int column, Factors.Ratios ratios, Builder query) {
        this.column = column;
        this.input = new ColumnView(unadjusted, column);
        this.ratios = ratios;
        this.converted = new StepColumn(ColumnType.DOUBLE, query);
    }

    /** Moves on to a batch with so many tickers, and returns the column that {@link #scale} fills. */
    Vector begin(Batch batch, int tickers) {
        Vector source = input.show(batch);
        Vector output = source.type().equals(ColumnType.DOUBLE) ? source : convertedWithNullsOf(source);
        target = ((LongVector) output).values();
        if (up.length < tickers) {
            up = new double[2 * tickers];
            down = new double[2 * tickers];
        }
        divides = false;
        return output;
    }

    /** From now on a ticker's rows are of this span. */
    void move(int entry, int span) {
        up[entry] = ratios.up[span];
        down[entry] = ratios.down[span];
        divides |= down[entry] != 1;
    }

    /** The usual prices and the usual sizes have loops of their own. */
    void scale(int[] entries, int from, int to) {
        ColumnType type = input.vector().type();
        if (type.isInteger() && input.vector() instanceof IntVector whole) {
            scaleInts(whole.values(), entries, from, to);
            return;
        }
        if (!type.equals(ColumnType.DOUBLE)) {
            convert(from, to);
        }
        if (divides) {
            scaleDoubles(entries, from, to);
        } else {
            multiplyDoubles(entries, from, to);
        }
    }

    @Override
    public void close() {
        converted.close();
    }

    private void multiplyDoubles(int[] entries, int from, int to) {
        for (int row = from; row < to; row++) {
            target[row] = Double.doubleToRawLongBits(Double.longBitsToDouble(target[row]) * up[entries[row]]);
        }
    }

    private void scaleInts(int[] values, int[] entries, int from, int to) {
        for (int row = from; row < to; row++) {
            target[row] = scaled(toDouble(values[row]), entries[row]);
        }
    }

    private void scaleDoubles(int[] entries, int from, int to) {
        for (int row = from; row < to; row++) {
            target[row] = scaled(Double.longBitsToDouble(target[row]), entries[row]);
        }
    }

    private void convert(int from, int to) {
        for (int row = from; row < to; row++) {
            target[row] = input.isNull(row) ? 0 : Double.doubleToRawLongBits(input.asDouble(row));
        }
    }

    private long scaled(double value, int entry) {
        return Double.doubleToRawLongBits(value * up[entry] / down[entry]);
    }

    /**
     * The same as a cast. On x86 a cast waits for the last value of its register, which the JIT may have used for the previous
     * row's quotient, and the loop then takes four times as long.
     */
    private static double toDouble(int value) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(WHOLE_NUMBERS) + value) - WHOLE_NUMBERS;
    }

    private Vector convertedWithNullsOf(Vector source) {
        Vector output = converted.emptied(source.size());
        output.extend(source.size());
        if (source.mightHaveNulls()) {
            System.arraycopy(source.nullFlags(), 0, output.nullFlags(), 0, source.size());
        }
        return output;
    }
}
