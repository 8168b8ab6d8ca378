package io.ticklake.engine.internal.quotes;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.internal.batch.Batch;

/** Reads one side of quotes. A row may say nothing of it, give its price, or say that it is empty. Not thread-safe. */
public final class SideReader {
    /** What Databento writes for no price: the largest long, in units of a billionth. */
    private static final double UNDEFINED_PRICE = Long.MAX_VALUE / 1e9;

    private final ColumnView price;
    private final ColumnView size;
    private final boolean twoSided;

    public SideReader(RowType quotes, QuoteSide side) {
        Schema schema = quotes.schema();
        this.twoSided = quotes.meanings().twoSided();
        this.price = ColumnView.of(schema, side.price());
        this.size = ColumnView.of(schema, side.size());
    }

    public void show(Batch quotes) {
        price.show(quotes);
        size.show(quotes);
    }

    /** False where the price is null or NaN, as on the other side's row of a one-sided feed. Two-sided quotes give both on every row. */
    public boolean isQuoted(int row) {
        return twoSided || !Double.isNaN(price.numberOrNaN(row));
    }

    /** The price of a row that {@link #isQuoted}. It is NaN if the side is empty: its size is 0, or its price a placeholder. */
    public double priceAt(int row) {
        double value = price.numberOrNaN(row);
        double shares = sizeAt(row);
        // A spread can be bid at 0, which only a size tells from no bid.
        boolean empty = shares == 0 || (value == 0 && Double.isNaN(shares)) || isPlaceholder(Math.abs(value));
        return empty ? Double.NaN : value;
    }

    /** NaN if there is none. */
    public double sizeAt(int row) {
        return size.numberOrNaN(row);
    }

    /** Feeds write the largest number of their type for a side without a price. */
    private static boolean isPlaceholder(double magnitude) {
        return magnitude >= (double) Long.MAX_VALUE || magnitude == Integer.MAX_VALUE || magnitude == UNDEFINED_PRICE;
    }
}
