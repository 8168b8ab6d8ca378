package io.ticklake.engine.internal.bars;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.BarSpec.Measure;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.EnumNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses and checks the columns that bars are made from. */
public final class BarInputs {
    static final List<String> STORED_PRICES = List.of("open", "high", "low", "close");
    static final String STORED_VWAP = "vwap";
    static final String STORED_TICKS = "ticks";
    private static final String STORED_VOLUME = "volume";

    private BarInputs() {}

    /** The spec with the table's own price and size where it names none. Its size is null if there is none. */
    public static BarSpec settle(SourceSpec table, BarSpec spec) {
        Schema schema = table.schema();
        BarSpec settled = table.meanings().bars() ? checkForStoredBars(table, spec) : withPrice(table, spec);
        Optional<String> size = sizeOf(schema, table.meanings());
        if (spec.sizeColumn() == null && spec.priceColumns().size() < 2 && size.isPresent()) {
            settled = settled.withSize(size.get());
        }
        numbers(table, settled).map(schema::column).forEach(column -> {
            if (!column.type().isNumeric()) {
                throw new InvalidInputException(
                        "Bars need numbers, and column '" + column.name() + "' is " + column.type());
            }
        });
        if (settled.sizeColumn() == null && (spec.measure() == Measure.VOLUME || spec.measure() == Measure.VALUE)) {
            throw new InvalidInputException("Bars by " + EnumNames.spell(spec.measure())
                    + " need a size column; name one of " + String.join(", ", schema.names()));
        }
        return settled;
    }

    /** The column that gives bars their volume unless they name another. */
    public static Optional<String> sizeOf(Schema schema, ColumnMeanings meanings) {
        String name = meanings.bars() && meanings.size() == null ? STORED_VOLUME : meanings.sizeOrUsual();
        return schema.find(name).isPresent() ? Optional.of(name) : Optional.empty();
    }

    /** The columns to read for a settled spec, beside time and symbol. */
    static List<Column> columns(SourceSpec table, BarSpec spec) {
        return Stream.concat(
                        numbers(table, spec), Stream.ofNullable(table.meanings().tradeFlag()))
                .map(table.schema()::column)
                .toList();
    }

    private static Stream<String> numbers(SourceSpec table, BarSpec spec) {
        List<String> names = new ArrayList<>(spec.priceColumns());
        if (table.meanings().bars()) {
            names.addAll(STORED_PRICES);
            // A stored vwap is weighted by the table's own volume, so it says nothing beside another.
            boolean ownVolume = sizeOf(table.schema(), table.meanings())
                    .filter(own -> own.equalsIgnoreCase(spec.sizeColumn()))
                    .isPresent();
            Stream.of(STORED_VWAP, STORED_TICKS)
                    .filter(name -> table.schema().find(name).isPresent() && (ownVolume || name.equals(STORED_TICKS)))
                    .forEach(names::add);
        }
        return Stream.concat(names.stream(), Stream.ofNullable(spec.sizeColumn()));
    }

    private static BarSpec withPrice(SourceSpec table, BarSpec spec) {
        String price = table.meanings().priceOrUsual();
        if (!spec.priceColumns().isEmpty()) {
            return spec;
        } else if (table.schema().find(price).isEmpty()) {
            throw new InvalidInputException("Bars need a price column. Choose one of "
                    + String.join(", ", table.schema().names())
                    + " with Bars.price or --price COLUMN, or a bid and an ask with Bars.midpoint or --price BID,ASK");
        }
        return spec.withPrice(price);
    }

    private static BarSpec checkForStoredBars(SourceSpec table, BarSpec spec) {
        Schema schema = table.schema();
        List<String> lacking = STORED_PRICES.stream()
                .filter(name -> schema.find(name).isEmpty())
                .toList();
        if (spec.measure() != Measure.TIME) {
            throw new InvalidInputException("This table holds bars, and a bar by " + EnumNames.spell(spec.measure())
                    + " would close inside one of them; ask for bars of time with Bars.every or --every");
        } else if (!lacking.isEmpty()) {
            throw new InvalidInputException("This table holds bars without the columns " + String.join(", ", lacking)
                    + ", which longer bars need; make those from the ticks");
        } else if (table.timeColumn().equalsIgnoreCase(BarColumns.END)) {
            throw new InvalidInputException(
                    "The time column of these bars is their end, and longer bars need their start;"
                            + " choose that as the time column");
        } else if (!spec.priceColumns().isEmpty()) {
            throw new InvalidInputException("This table holds bars, whose highs and lows a bar of one price would lose;"
                    + " leave out Bars.price, Bars.midpoint and --price");
        }
        return spec;
    }
}
