package io.ticklake.engine.plans;

import io.ticklake.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The model of what a bar holds. */
final class NaiveBarValues {
    static final List<String> PRICES = List.of("open", "high", "low", "close");

    /** A tick or a shorter bar that counts for a bar. Its volume, value and ticks are null where they are not known. */
    record Part(Row row, double open, double high, double low, double close, Double volume, Double value, Long ticks) {}

    private NaiveBarValues() {}

    /** A part for each row, or null where the row is left out. */
    static List<Part> parts(Relation input, BarRule rule) {
        if (input.holdsBars()) {
            Refused.unless(PRICES.stream().allMatch(input::has), "no prices");
            return input.rows.stream().map(row -> ofBar(input, row)).toList();
        }
        Formula price = Objects.requireNonNullElse(rule.price(), Formula.column("price", ColumnType.DOUBLE));
        List<Object> prices =
                rule.midpoint() ? NaiveQuotes.midpoints(input) : price.twin().apply(input);
        Formula size = Objects.requireNonNullElse(rule.size(), Formula.column("size", ColumnType.DOUBLE));
        List<Object> sizes = hasVolume(input, rule) ? size.twin().apply(input) : null;
        List<Part> parts = new ArrayList<>();
        for (Row row : input.rows) {
            Double volume = sizes == null ? null : volume(sizes.get(parts.size()));
            double at = prices.get(parts.size()) instanceof Number number ? number.doubleValue() : Double.NaN;
            boolean counts = Double.isFinite(at) && input.isTrade(row);
            parts.add(counts ? new Part(row, at, at, at, at, volume, volume == null ? null : at * volume, 1L) : null);
        }
        return parts;
    }

    static boolean hasVolume(Relation input, BarRule rule) {
        return input.holdsBars() ? input.has("volume") : rule.size() != null || (!rule.midpoint() && input.has("size"));
    }

    static Map<String, Object> sum(List<Part> parts, List<BarRule.Aggregate> aggregates) {
        double high = parts.stream().mapToDouble(Part::high).max().orElseThrow();
        double low = parts.stream().mapToDouble(Part::low).min().orElseThrow();
        Double volume = total(parts, Part::volume);
        Double value = total(parts, Part::value);
        Double ticks = total(parts, Part::ticks);
        Map<String, Object> bar = new HashMap<>(Map.of(
                "open", parts.get(0).open, "high", high, "low", low, "close", parts.get(parts.size() - 1).close));
        bar.put("volume", volume);
        bar.put("ticks", ticks == null ? null : ticks.longValue());
        if (value != null && volume != null && volume != 0) {
            bar.put("vwap", Math.max(low, Math.min(high, value / volume)));
        }
        for (BarRule.Aggregate aggregate : aggregates) {
            parts.stream()
                    .map(part -> part.row.get(aggregate.column()))
                    .filter(each -> !Values.isNullOrNaN(each))
                    .reduce((a, b) -> combine(aggregate.function(), a, b))
                    .ifPresent(result -> bar.put(aggregate.name(), result));
        }
        return bar;
    }

    private static double volume(Object size) {
        double volume = Values.isNullOrNaN(size) ? 0 : ((Number) size).doubleValue();
        Refused.unless(volume >= 0 && Double.isFinite(volume), "a negative or infinite size");
        return volume;
    }

    private static Part ofBar(Relation input, Row row) {
        Long ticks = input.has("ticks") ? (Long) row.get("ticks") : null;
        List<Double> prices = PRICES.stream()
                .map(row::number)
                .filter(price -> price != null && Double.isFinite(price))
                .toList();
        if (prices.isEmpty() || Objects.equals(ticks, 0L)) {
            return null;
        }
        Refused.unless(prices.size() == PRICES.size(), "only some of the prices");
        Double volume = input.has("volume") ? row.number("volume") : null;
        Double value = null;
        if (volume != null && input.has("vwap") && (volume == 0 || row.get("vwap") != null)) {
            value = volume == 0 ? 0 : row.number("vwap") * volume;
        }
        return new Part(row, prices.get(0), prices.get(1), prices.get(2), prices.get(3), volume, value, ticks);
    }

    /** The plain sum from first to last, or null if a part lacks its term. */
    private static Double total(List<Part> parts, Function<Part, Number> term) {
        return parts.stream().map(term).anyMatch(Objects::isNull)
                ? null
                : parts.stream().map(term).mapToDouble(Number::doubleValue).reduce(0, Double::sum);
    }

    private static Object combine(String function, Object a, Object b) {
        return switch (function) {
            case "first" -> a;
            case "last" -> b;
            case "min" -> Values.compare(b, a) < 0 ? b : a;
            case "max" -> Values.compare(b, a) > 0 ? b : a;
            default -> a instanceof Long whole ? (Object) (whole + (Long) b) : (Object) ((Double) a + (Double) b);
        };
    }
}
