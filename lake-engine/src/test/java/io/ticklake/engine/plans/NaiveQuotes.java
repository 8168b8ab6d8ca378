package io.ticklake.engine.plans;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The model of bids and asks: midpoints, and {@code consolidate}. */
final class NaiveQuotes {
    private static final List<String> SIDES = List.of("bid", "ask");

    private NaiveQuotes() {}

    /** The midpoint after each row, or null. */
    static List<Object> midpoints(Relation input) {
        List<String> key = input.seriesKey();
        Map<List<Object>, Map<String, Double>> books = new HashMap<>();
        Map<List<Object>, Instant> lastTimes = new HashMap<>();
        List<Object> midpoints = new ArrayList<>();
        for (Row row : input.rows) {
            if (!input.isTrade(row) || SIDES.stream().noneMatch(side -> isQuoted(input, row, side))) {
                midpoints.add(null);
                continue;
            }
            Map<String, Double> book = books.computeIfAbsent(row.get(key), series -> new HashMap<>());
            Instant now = (Instant) row.get(input.time);
            Instant last = lastTimes.put(row.get(key), now);
            if (last != null
                    && Duration.between(last, now).toMinutes() >= 30
                    && input.session.dateOf(now).isAfter(input.session.dateOf(last))) {
                book.clear();
            }
            for (String side : SIDES) {
                if (isQuoted(input, row, side)) {
                    book.put(side, isEmpty(input, row, side) ? null : row.number(side));
                }
            }
            Double bid = book.get("bid");
            Double ask = book.get("ask");
            midpoints.add(bid == null || ask == null || bid > ask ? null : (bid + ask) / 2);
        }
        return midpoints;
    }

    static Relation consolidate(Relation input, String venue, Duration maxAge) {
        List<String> series =
                input.series.stream().filter(column -> !column.equals(venue)).toList();
        List<String> key = Relation.plus(List.of("symbol"), series);
        // For each series and side, the quotes that stand, oldest first.
        Map<List<Object>, List<Row>> books = new HashMap<>();
        List<Row> rows = new ArrayList<>();
        for (Row row : input.rows) {
            Map<String, Object> values = new HashMap<>();
            for (String side : SIDES) {
                List<Row> book = books.computeIfAbsent(List.of(row.get(key), side), both -> new ArrayList<>());
                if (isQuoted(input, row, side)) {
                    book.removeIf(quote -> Objects.equals(quote.get(venue), row.get(venue)));
                    book.addAll(isEmpty(input, row, side) ? List.of() : List.of(row));
                }
                book.removeIf(quote -> input.timeOf(row) - input.timeOf(quote) > maxAge.toNanos());
                Row best = best(input, book, side);
                values.put(side, best.get(side));
                values.put(side + "_size", best.get(side + "_size"));
                values.put(side + "_" + venue, best.get(venue));
            }
            rows.add(row.with(values));
        }
        return input.but(next -> {
            next.rows = rows;
            next.series = series;
            next.clearColumns();
            next.twoSided = true;
            List<String> keys = input.sequenced ? List.of(input.time, "symbol", "seq") : List.of(input.time, "symbol");
            Relation.plus(keys, series).forEach(column -> next.show(column, input.types.get(column)));
            for (String side : SIDES) {
                Stream.of(side, side + "_size")
                        .filter(input::has)
                        .forEach(column -> next.show(column, input.types.get(column)));
                next.show(side + "_" + venue, input.types.get(venue));
            }
        });
    }

    private static Row best(Relation input, List<Row> book, String side) {
        int sign = side.equals("bid") ? -1 : 1;
        return book.stream()
                .sorted(Comparator.comparingDouble((Row quote) -> sign * quote.number(side) + 0.0)
                        .thenComparingDouble(quote -> -Objects.requireNonNullElse(size(input, quote, side), 0.0)))
                .findFirst()
                .orElse(Row.EMPTY);
    }

    private static boolean isQuoted(Relation input, Row row, String side) {
        return input.twoSided || !Values.isNullOrNaN(row.get(side));
    }

    private static boolean isEmpty(Relation input, Row row, String side) {
        if (Values.isNullOrNaN(row.get(side))) {
            return true;
        }
        double price = Math.abs(row.number(side));
        Double size = size(input, row, side);
        return price >= 0x1p63 || price == Integer.MAX_VALUE || (size == null ? price == 0 : size == 0);
    }

    private static Double size(Relation input, Row row, String side) {
        return input.has(side + "_size") ? row.number(side + "_size") : null;
    }
}
