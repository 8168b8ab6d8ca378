package io.ticklake.internal;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What rows say of a market, beyond their time and symbol. A column's name is null where none is recorded.
 *
 * @param bars whether the rows are bars, which replay at their {@link BarColumns#END end}
 * @param tradeFlag a boolean column; a row in which it is false is left out of bars
 */
public record ColumnMeanings(
        boolean bars,
        @Nullable String price,
        @Nullable String size,
        @Nullable String tradeFlag) {
    /** The price column of ticks that record none. */
    public static final String USUAL_PRICE = "price";

    /** The size column of ticks that record none, if they have it. */
    public static final String USUAL_SIZE = "size";

    /** For rows of which nothing is recorded. */
    public static ColumnMeanings guess(Schema schema) {
        return new ColumnMeanings(BarColumns.lookLikeBars(schema), null, null, null);
    }

    public static ColumnMeanings of(TableSpec table) {
        return new ColumnMeanings(table.holdsBars(), table.priceColumn(), table.sizeColumn(), table.tradeFlagColumn());
    }

    /** Those that other columns can still have, under the names as they spell them. */
    public ColumnMeanings within(Schema schema) {
        return new ColumnMeanings(
                bars && BarColumns.hasEnd(schema),
                fitting(schema, price, ColumnType::isNumeric),
                fitting(schema, size, ColumnType::isNumeric),
                fitting(schema, tradeFlag, ColumnType.BOOLEAN::equals));
    }

    public ColumnMeanings withBars(boolean value) {
        return new ColumnMeanings(value, price, size, tradeFlag);
    }

    public String priceOrUsual() {
        return Objects.requireNonNullElse(price, USUAL_PRICE);
    }

    public String sizeOrUsual() {
        return Objects.requireNonNullElse(size, USUAL_SIZE);
    }

    private static @Nullable String fitting(Schema schema, @Nullable String name, Predicate<ColumnType> fits) {
        return name != null && BarColumns.has(schema, name, fits)
                ? schema.column(name).name()
                : null;
    }
}
