package io.ticklake.importer.internal.actions;

import io.ticklake.RowAppender;
import io.ticklake.error.InvalidInputException;
import io.ticklake.market.internal.actions.Action;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Gathers actions into one row for each symbol and time. Not thread-safe. */
public final class ActionRows {
    private static final Duration ONE_DAY = Duration.ofDays(1);

    private record Place(String symbol, Instant time) {}

    private final NavigableMap<Place, Map<String, Object>> rows =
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

    /** Makes dividends that were stated for today's shares those of their own time, by these splits and the stored ones. */
    void unsplitDividends(ActionRows stored) {
        NavigableSet<Place> places = new TreeSet<>(rows.navigableKeySet());
        places.addAll(stored.rows.keySet());
        Map<String, BigDecimal> laterSplits = new HashMap<>();
        for (Place place : places.descendingSet()) {
            Object split = at(place).getOrDefault(Action.SPLIT, stored.at(place).getOrDefault(Action.SPLIT, 1.0));
            BigDecimal shares =
                    laterSplits.merge(place.symbol, BigDecimal.valueOf((double) split), BigDecimal::multiply);
            at(place)
                    .computeIfPresent(
                            Action.DIVIDEND,
                            (column, cash) -> BigDecimal.valueOf((double) cash)
                                    .multiply(shares)
                                    .doubleValue());
        }
    }

    /** Keeps what stored rows of the same symbol and time say in other columns, and refuses an action that they have hours apart. */
    public void completeFrom(ActionRows stored) {
        rows.forEach((place, row) -> {
            Place from = new Place(place.symbol, place.time.minus(ONE_DAY));
            Place to = new Place(place.symbol, place.time.plus(ONE_DAY));
            stored.rows.subMap(from, false, to, false).forEach((near, other) -> {
                if (!near.equals(place) && !Collections.disjoint(row.entrySet(), other.entrySet())) {
                    throw new InvalidInputException(
                            "The table has " + other + " for " + place.symbol + " at " + near.time
                                    + ", and the input the same at " + place.time
                                    + ", so it would count twice. Give the zone of the first import, or delete that row");
                }
            });
            stored.at(place).forEach(row::putIfAbsent);
        });
    }

    void addAll(ActionRows others) {
        others.rows.forEach(
                (place, row) -> row.forEach((column, value) -> set(place.symbol, place.time, column, value)));
    }

    public void appendTo(RowAppender table) {
        rows.forEach((place, row) -> row.forEach(table.tick(place.time, place.symbol)::set));
    }

    private Map<String, Object> at(Place place) {
        return rows.getOrDefault(place, new HashMap<>());
    }
}
