package io.ticklake.market.internal.futures;

import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.quotes.QuoteSide;
import io.ticklake.engine.internal.quotes.SideReader;
import io.ticklake.internal.batch.Batch;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a column of prices, and tells them from what feeds write for no price. Not thread-safe. */
final class PriceReader {
    private final ColumnView values;
    private final @Nullable SideReader side;

    /** The rows have the {@link #columnsOf columns} that it needs. */
    PriceReader(RowType rows, String column) {
        this.values = ColumnView.of(rows.schema(), column);
        this.side = isSide(column) ? new SideReader(rows, QuoteSide.ofPrice(rows.schema(), column)) : null;
    }

    /** The column, and for a bid or an ask its size, which says whether it is empty. */
    static List<String> columnsOf(RowType rows, String column) {
        return isSide(column) ? QuoteSide.ofPrice(rows.schema(), column).columns() : List.of(column);
    }

    static boolean isBid(String column) {
        return column.toLowerCase(Locale.ROOT).contains("bid");
    }

    static boolean isAsk(String column) {
        return column.toLowerCase(Locale.ROOT).matches(".*(ask|offer).*");
    }

    void show(Batch batch) {
        values.show(batch);
        if (side != null) {
            side.show(batch);
        }
    }

    boolean isNull(int row) {
        return values.isNull(row);
    }

    boolean hasPrice(int row) {
        return Double.isFinite(side == null ? values.numberOrNaN(row) : side.priceAt(row));
    }

    /** What a row that is not null holds, be it a price or not. */
    double valueAt(int row) {
        return values.asDouble(row);
    }

    private static boolean isSide(String column) {
        return isBid(column) || isAsk(column);
    }
}
