package io.ticklake.importer.internal.actions;

import io.ticklake.RowAppender;
import io.ticklake.error.InvalidInputException;
import io.ticklake.market.internal.actions.Action;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Gathers actions into one row for each symbol and time. Not thread-safe. */
public final class ActionRows {
    private record Place(String symbol, Instant time) {}

    private final SortedMap<Place, Map<String, Object>> rows =
            new TreeMap<>(Comparator.comparing(Place::symbol).thenComparing(Place::time));

    /** Sets one column of a row. Files may overlap, but must agree. */
    void set(String symbol, Instant time, String column, Object value) {
        Object other = rows.computeIfAbsent(new Place(symbol, time), place -> new HashMap<>())
                .put(column, value);
        if (other != null && !other.equals(value)) {
            throw new InvalidInputException(
                    "The " + column + " of " + symbol + " at " + time + " is given as " + other + " and as " + value);
        }
    }

    /** Makes dividends that were stated for today's shares those of their own time, by the splits from then on. */
    void unsplitDividends() {
        Map<String, BigDecimal> laterSplits = new HashMap<>();
        new TreeMap<>(rows).descendingMap().forEach((place, row) -> {
            BigDecimal shares = laterSplits.merge(
                    place.symbol,
                    BigDecimal.valueOf((double) row.getOrDefault(Action.SPLIT, 1.0)),
                    BigDecimal::multiply);
            row.computeIfPresent(
                    Action.DIVIDEND,
                    (column, cash) ->
                            BigDecimal.valueOf((double) cash).multiply(shares).doubleValue());
        });
    }

    void addAll(ActionRows others) {
        others.rows.forEach(
                (place, row) -> row.forEach((column, value) -> set(place.symbol, place.time, column, value)));
    }

    public void appendTo(RowAppender table) {
        rows.forEach((place, row) -> row.forEach(table.tick(place.time, place.symbol)::set));
    }
}
