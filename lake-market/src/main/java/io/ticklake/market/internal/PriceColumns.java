package io.ticklake.market.internal;

import io.ticklake.Column;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.error.InvalidInputException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses the columns that an adjustment changes. Names are returned as the schema spells them. */
public final class PriceColumns {
    /** As in {@code quote_bid}, {@code best_bid}, {@code bid_close} and {@code bid_px_00}, without the punctuation. */
    private static final String SIDE = "(quote)?(best)?(bid|ask|offer|mid|last|trade)";

    private static final String PRICE_WORD = "(price|px|open|high|low|close|vwap)";
    private static final Pattern USUAL_PRICE =
            Pattern.compile("(quote)?(midpoint|" + PRICE_WORD + ")|" + SIDE + PRICE_WORD + "?\\d*");
    private static final Pattern USUAL_SIZE =
            Pattern.compile("(" + SIDE + "|quote)?(size|sz|volume)\\d*|" + SIDE + "(qty|quantity|amount)\\d*");

    private PriceColumns() {}

    /**
     * The named columns, or if none is named, the recorded price and those with a usual name for one.
     *
     * @throws InvalidInputException if a named one is not a number, or if there is no price at all
     */
    public static List<String> prices(RowType rows, List<String> named) {
        List<String> prices =
                named.isEmpty() ? usual(rows, rows.meanings().price(), USUAL_PRICE) : numbers(rows, named);
        if (prices.isEmpty()) {
            throw new InvalidInputException("It is not clear which of "
                    + String.join(", ", rows.schema().names()) + " are prices; name them with prices(...) or --prices");
        }
        return prices;
    }

    /** The same for sizes, of which there may be none. */
    public static List<String> sizes(RowType rows, List<String> named) {
        return named.isEmpty() ? usual(rows, rows.meanings().size(), USUAL_SIZE) : numbers(rows, named);
    }

    private static List<String> usual(RowType rows, @Nullable String recorded, Pattern names) {
        return rows.schema().columns().stream()
                .filter(column -> column.type().isNumeric())
                .map(Column::name)
                .filter(name -> name.equalsIgnoreCase(recorded)
                        || names.matcher(name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", ""))
                                .matches())
                .toList();
    }

    private static List<String> numbers(RowType rows, List<String> named) {
        List<Column> columns =
                named.stream().map(rows.schema()::column).distinct().toList();
        for (Column column : columns) {
            if (!column.type().isNumeric() || rows.keys().names().contains(column.name())) {
                throw new InvalidInputException(
                        "Column '" + column.name() + "' holds no prices or sizes, and cannot be adjusted");
            }
        }
        return columns.stream().map(Column::name).toList();
    }
}
