package io.ticklake.engine.internal.bars;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.quotes.QuoteSide;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.BarSpec.Measure;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.EnumNames;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that bars are made from, chosen and checked. A name is null where there is none.
 *
 * @param quote the bid and the ask of a midpoint, or empty
 * @param ofBars whether the rows are bars, which have the four {@link #PRICES} and may have a vwap and a count of ticks
 */
public record BarInputs(
        @Nullable String price,
        List<QuoteSide> quote,
        @Nullable String size,
        @Nullable String tradeFlag,
        boolean ofBars,
        @Nullable String vwap,
        @Nullable String ticks) {
    static final List<String> PRICES = List.of("open", "high", "low", "close");

    /** Takes the rows' own price and size where the spec names none. */
    static BarInputs choose(RowType rows, BarSpec spec) {
        Schema schema = rows.schema();
        ColumnMeanings meanings = rows.meanings();
        String ownSize = sizeOf(schema, meanings).orElse(null);
        String named = spec.sizeColumn() != null || spec.isMidpoint() ? spec.sizeColumn() : ownSize;
        String size = named == null ? null : number(schema, named);
        String flag = meanings.within(schema).tradeFlag();
        if (rows.isBars()) {
            requireSummable(rows, spec);
            // A bar's vwap is weighted by its own volume, so it says nothing beside another.
            String vwap = size != null && size.equalsIgnoreCase(ownSize) ? numberIfPresent(schema, "vwap") : null;
            return new BarInputs(null, List.of(), size, flag, true, vwap, numberIfPresent(schema, "ticks"));
        } else if (size == null && (spec.measure() == Measure.VOLUME || spec.measure() == Measure.VALUE)) {
            throw new InvalidInputException("Bars by " + EnumNames.spell(spec.measure())
                    + " need a size column; name one of " + String.join(", ", schema.names()));
        } else if (spec.isMidpoint()) {
            List<QuoteSide> quote = spec.priceColumns().stream()
                    .map(name -> QuoteSide.ofPrice(schema, number(schema, name)))
                    .toList();
            return new BarInputs(null, quote, size, flag, false, null, null);
        } else if (spec.priceColumns().isEmpty()
                && schema.find(meanings.priceOrUsual()).isEmpty()) {
            throw new InvalidInputException("Bars need a price column. Choose one of "
                    + String.join(", ", schema.names())
                    + " with Bars.price or --price COLUMN, or a bid and an ask with Bars.midpoint or --price BID,ASK");
        }
        String price = spec.priceColumns().isEmpty()
                ? meanings.priceOrUsual()
                : spec.priceColumns().get(0);
        return new BarInputs(number(schema, price), List.of(), size, flag, false, null, null);
    }

    /** The column that gives bars their volume unless they name another. */
    public static Optional<String> sizeOf(Schema schema, ColumnMeanings meanings) {
        String name = meanings.bars() && meanings.size() == null ? "volume" : meanings.sizeOrUsual();
        return schema.find(name).isPresent() ? Optional.of(name) : Optional.empty();
    }

    BarInputs withoutSize() {
        return new BarInputs(price, quote, null, tradeFlag, ofBars, vwap, ticks);
    }

    /** All of them, as a schema spells them. */
    List<String> columns(Schema schema) {
        Stream<String> prices = ofBars ? PRICES.stream() : quote.stream().flatMap(side -> side.columns().stream());
        return Stream.concat(
                        prices, Stream.of(price, size, tradeFlag, vwap, ticks).filter(Objects::nonNull))
                .map(name -> schema.column(name).name())
                .toList();
    }

    private static @Nullable String numberIfPresent(Schema schema, String name) {
        return schema.find(name).isPresent() ? number(schema, name) : null;
    }

    private static String number(Schema schema, String name) {
        Column column = schema.column(name);
        if (!column.type().isNumeric()) {
            throw new InvalidInputException(
                    "Bars need numbers, and column '" + column.name() + "' is " + column.type());
        }
        return column.name();
    }

    private static void requireSummable(RowType bars, BarSpec spec) {
        List<String> lacking = PRICES.stream()
                .filter(name -> numberIfPresent(bars.schema(), name) == null)
                .toList();
        if (!spec.measure().isTimed()) {
            throw new InvalidInputException("These rows are bars, and a bar by " + EnumNames.spell(spec.measure())
                    + " would close inside one of them; ask for bars of time with Bars.every or --every");
        } else if (!lacking.isEmpty()) {
            throw new InvalidInputException("These rows are bars without the columns " + String.join(", ", lacking)
                    + ", which longer bars need; make those from the ticks");
        } else if (bars.startColumn().equals(bars.timeColumn())) {
            throw new InvalidInputException(
                    "The time column of these bars is their end, and longer bars need their start; choose that as the time column");
        } else if (!spec.priceColumns().isEmpty()) {
            throw new InvalidInputException("These rows are bars, whose highs and lows a bar of one price would lose;"
                    + " leave out Bars.price, Bars.midpoint and --price");
        }
    }
}
