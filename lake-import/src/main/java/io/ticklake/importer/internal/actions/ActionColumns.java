package io.ticklake.importer.internal.actions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ticklake.Scan;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.error.InvalidInputException;
import io.ticklake.market.internal.actions.Action;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes actions out of rows that have a column of splits or of dividends, as Yahoo's and Quandl's daily prices do. */
public final class ActionColumns {
    // Without case and punctuation. Only Yahoo's dividends are stated for today's shares.
    private static final String YAHOO_DIVIDENDS = "dividends";
    private static final List<String> DIVIDENDS = List.of(YAHOO_DIVIDENDS, "exdividend", Action.DIVIDEND);
    private static final List<String> SPLITS = List.of("stocksplits", "splitratio", Action.SPLIT);
    private static final List<String> NEW_SYMBOLS = List.of("newsymbol");

    private static final Pattern NUMBER_OR_RATIO = Pattern.compile("(\\d*\\.?\\d+)(?:\\s*[:/]\\s*(\\d*\\.?\\d+))?");

    private final ActionRows asPaid;
    private final ActionRows ofYahoo = new ActionRows();

    public ActionColumns(ActionRows actions) {
        this.asPaid = actions;
    }

    /** {@code input} names the rows in an error. */
    public void read(Scan rows, TableSpec spec, String input) {
        Optional<String> split = columnOf(rows, SPLITS);
        Optional<String> dividend = columnOf(rows, DIVIDENDS);
        Optional<String> newSymbol = columnOf(rows, NEW_SYMBOLS);
        if (split.isEmpty() && dividend.isEmpty() && newSymbol.isEmpty()) {
            throw new InvalidInputException(input + " has no column such as 'Dividends' or 'Stock Splits', but "
                    + String.join(", ", rows.schema().names())
                    + "; for LEAN, name the folder of factor_files and map_files");
        }
        boolean yahoo = Stream.of(split, dividend)
                .flatMap(Optional::stream)
                .anyMatch(name -> List.of(YAHOO_DIVIDENDS, SPLITS.get(0)).contains(simplified(name)));
        ActionRows target = yahoo ? ofYahoo : asPaid;
        try (TickCursor row = rows.replay()) {
            TickCursor.ObjectField time = row.objectField(spec.timeColumn());
            Map<String, TickCursor.ObjectField> fields = new HashMap<>();
            split.ifPresent(name -> fields.put(Action.SPLIT, row.objectField(name)));
            dividend.ifPresent(name -> fields.put(Action.DIVIDEND, row.objectField(name)));
            newSymbol.ifPresent(name -> fields.put(Action.NEW_SYMBOL, row.objectField(name)));
            while (row.next()) {
                Instant at = (Instant) requireNonNull(time.get());
                fields.forEach((column, field) -> valueOf(
                                column,
                                field.get(),
                                () -> input + ": the " + column + " of " + row.symbol() + " at " + at)
                        .ifPresent(value -> target.set(row.symbol(), at, column, value)));
            }
        }
    }

    /** Call it after the last rows, since a symbol's splits and its dividends may come in different files. */
    public void finish() {
        ofYahoo.unsplitDividends();
        asPaid.addAll(ofYahoo);
    }

    /** Empty for what vendors write where nothing happened. */
    private static Optional<Object> valueOf(String column, @Nullable Object cell, Supplier<String> place) {
        if (cell == null || column.equals(Action.NEW_SYMBOL)) {
            return Optional.ofNullable(cell).<Object>map(Object::toString).filter(text -> !text.equals(""));
        }
        double amount = cell instanceof Number number ? number.doubleValue() : ratioOf(cell.toString());
        if (amount < 0 || Double.isInfinite(amount)) {
            throw new InvalidInputException(place.get() + " is " + cell
                    + ", and must be a number that is not negative, or a ratio such as 7:1");
        }
        boolean none = Double.isNaN(amount) || amount == 0 || (amount == 1 && column.equals(Action.SPLIT));
        return none ? Optional.empty() : Optional.of(amount);
    }

    /** Negative if the text is no number or ratio. */
    private static double ratioOf(String text) {
        Matcher parts = NUMBER_OR_RATIO.matcher(text);
        return parts.matches()
                ? Double.parseDouble(parts.group(1)) / Double.parseDouble(requireNonNullElse(parts.group(2), "1"))
                : -1;
    }

    private static Optional<String> columnOf(Scan rows, List<String> names) {
        return rows.schema().names().stream()
                .filter(name -> names.contains(simplified(name)))
                .findFirst();
    }

    private static String simplified(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    }
}
