package io.ticklake.market.internal.check;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.quotes.QuoteSide;
import io.ticklake.engine.internal.quotes.SideReader;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.batch.Batch;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the built-in rules look at.
 *
 * @param traded the price of a trade, and those of a bar
 * @param sides the bid and the ask, or neither
 */
record Prices(
        List<String> traded,
        List<QuoteSide> sides,
        @Nullable String tradeFlag) {
    static final Prices NONE = new Prices(List.of(), List.of(), null);

    private static final List<String> OF_BARS = List.of("open", "high", "low", "close");

    /** Reads one column of prices. Not thread-safe. */
    interface Reader {
        String name();

        void show(Batch batch);

        /** False for a null, for a row that is no trade, and for a side that is empty or not quoted. */
        boolean hasPrice(int row);

        double priceAt(int row);

        default boolean isOfBars() {
            return OF_BARS.stream().anyMatch(name()::equalsIgnoreCase);
        }
    }

    static Prices of(RowType rows) {
        Schema schema = rows.schema();
        List<String> traded = Stream.concat(Stream.of(rows.meanings().priceOrUsual()), OF_BARS.stream())
                .filter(name -> BarColumns.has(schema, name, ColumnType::isNumeric))
                .map(name -> schema.column(name).name())
                .distinct()
                .toList();
        List<QuoteSide> sides = Stream.of("bid", "ask")
                .flatMap(side -> QuoteSide.named(schema, side).stream())
                .toList();
        return new Prices(
                traded,
                sides.size() == 2 ? sides : List.of(),
                rows.meanings().within(schema).tradeFlag());
    }

    Stream<String> columns() {
        return Stream.of(
                        traded.stream(),
                        sides.stream().flatMap(side -> side.columns().stream()),
                        Stream.ofNullable(tradeFlag))
                .flatMap(names -> names);
    }

    List<Reader> readers(RowType rows) {
        Schema schema = rows.schema();
        return Stream.<Reader>concat(
                        traded.stream()
                                .map(name -> new Traded(
                                        name, ColumnView.of(schema, name), ColumnView.of(schema, tradeFlag))),
                        sides.stream().map(side -> new Quoted(side.price(), new SideReader(rows, side))))
                .toList();
    }

    private record Traded(String name, ColumnView price, ColumnView isTrade) implements Reader {
        @Override
        public void show(Batch batch) {
            price.show(batch);
            isTrade.show(batch);
        }

        @Override
        public boolean hasPrice(int row) {
            return !price.isNull(row) && (isTrade.isNull(row) || isTrade.asLong(row) != 0);
        }

        @Override
        public double priceAt(int row) {
            return price.asDouble(row);
        }
    }

    private record Quoted(String name, SideReader side) implements Reader {
        @Override
        public void show(Batch batch) {
            side.show(batch);
        }

        @Override
        public boolean hasPrice(int row) {
            return !Double.isNaN(side.priceAt(row));
        }

        @Override
        public double priceAt(int row) {
            return side.priceAt(row);
        }
    }
}
