package io.ticklake.importer.internal.actions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.market.internal.actions.Action;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes actions out of rows that have a column of splits or of dividends, as Yahoo's and Quandl's daily prices do. */
public final class ActionColumns {
    /** For each column of a table of actions, the names that it goes by, without case and punctuation. */
    private static final Map<String, Pattern> NAMES = Map.of(
            Action.SPLIT, Pattern.compile("(stock)?splits?(ratio|coefficient)?"),
            Action.DIVIDEND, Pattern.compile("(ex|cash)?dividends?(amount|cash)?|divcash"),
            Action.NEW_SYMBOL, Pattern.compile("new(symbol|ticker|name)"));

    /** Only Yahoo's dividends are stated for today's shares, so these count as they are spelled. */
    private static final List<String> YAHOO_COLUMNS = List.of("Dividends", "Stock Splits");

    /** A column that may hold actions, and that no import should pass over in silence. */
    private static final Pattern SUSPECT = Pattern.compile("(?!.*(date|time|day)).*(dividend|split).*");

    private static final Pattern NUMBER_OR_RATIO = Pattern.compile("(\\d*\\.?\\d+)(?:\\s*[:/]\\s*(\\d*\\.?\\d+))?");

    private final ActionRows asPaid;
    private final ActionRows ofYahoo = new ActionRows();

    public ActionColumns(ActionRows actions) {
        this.asPaid = actions;
    }

    /** {@code input} names the rows in an error. */
    public void read(Scan rows, TableSpec spec, String input) {
        Map<String, String> columns = columnsOf(rows.schema(), input);
        ActionRows target = YAHOO_COLUMNS.containsAll(columns.values()) ? ofYahoo : asPaid;
        try (TickCursor row = rows.replay()) {
            TickCursor.ObjectField time = row.objectField(spec.timeColumn());
            Map<String, TickCursor.ObjectField> fields = new HashMap<>();
            columns.forEach((column, name) -> fields.put(column, row.objectField(name)));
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
    public void finish(ActionRows stored) {
        ofYahoo.unsplitDividends(stored);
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

    /** The input's name for each column of a table of actions that it has. */
    private static Map<String, String> columnsOf(Schema schema, String input) {
        Map<String, String> columns = new HashMap<>();
        for (String name : schema.names()) {
            Optional<String> column = NAMES.keySet().stream()
                    .filter(each -> requireNonNull(NAMES.get(each))
                            .matcher(Names.key(name))
                            .matches())
                    .findFirst();
            if (column.isPresent()
                    ? columns.put(column.get(), name) != null
                    : SUSPECT.matcher(Names.key(name)).matches()) {
                throw new InvalidInputException(
                        input + ": it is not clear what the column '" + name + "' holds. Give it one of the names "
                                + String.join(", ", Action.COLUMNS) + " with --rename, or leave it out with --columns");
            }
        }
        if (columns.isEmpty()) {
            throw new InvalidInputException(input + " has no column such as 'Dividends' or 'Stock Splits', but "
                    + String.join(", ", schema.names()) + "; for LEAN, name the folder of factor_files and map_files");
        }
        return columns;
    }
}
