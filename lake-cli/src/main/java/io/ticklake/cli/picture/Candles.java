package io.ticklake.cli.picture;

import static java.util.Objects.requireNonNull;

import io.ticklake.TickSource;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.TableFacts;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The bars of one picture, by series. All series share the slots of its time axis. */
public final class Candles {
    private static final int MAX_SERIES = 6;
    private static final int MAX_SLOTS = 1500;

    final Map<String, List<Candle>> bySeries = new TreeMap<>();
    final NavigableSet<Slot> slots =
            new TreeSet<>(Comparator.comparing(Slot::start).thenComparingInt(Slot::tie));

    /** A place on the time axis. Several bars by ticks or volume may start at one instant, and {@code tie} numbers those. */
    record Slot(Instant start, int tie) {}

    /** A bar. Its volume is NaN if it has none. */
    record Candle(Slot slot, Instant end, double open, double high, double low, double close, double volume) {
        boolean rises() {
            return close >= open;
        }
    }

    private Candles() {}

    /** Reads bars that have all their columns. It stops and refuses as soon as there are too many to draw. */
    public static Candles read(TickSource bars) {
        TableFacts facts = BulkAccess.assumedFacts(bars);
        List<String> series = Stream.concat(
                        Stream.of(requireNonNull(facts.symbolColumn())), facts.meanings().series().stream())
                .toList();
        Candles candles = new Candles();
        try (BulkAccess.Batches batches = BulkAccess.read(bars)) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    candles.add(nameOf(batch, series, row), batch, row);
                }
            }
        }
        if (candles.slots.isEmpty()) {
            throw new InvalidInputException(
                    "There are no bars to draw; 'ticklake coverage' lists the symbols and dates that have ticks");
        }
        return candles;
    }

    public long count() {
        return bySeries.values().stream().mapToLong(List::size).sum();
    }

    private void add(String series, Batch bars, int row) {
        List<Candle> candles = bySeries.computeIfAbsent(series, name -> new ArrayList<>());
        Instant start = time(bars, "ts", row);
        Slot last = candles.isEmpty() ? null : candles.get(candles.size() - 1).slot;
        Slot slot = new Slot(start, last != null && last.start.equals(start) ? last.tie + 1 : 0);
        slots.add(slot);
        if (bySeries.size() > MAX_SERIES) {
            throw new InvalidInputException(
                    "A picture has room for " + MAX_SERIES + " series, and there are more; choose some with --symbols");
        } else if (slots.size() > MAX_SLOTS) {
            throw new InvalidInputException("A picture has room for " + MAX_SLOTS
                    + " bars side by side, and is full at " + start
                    + "; ask for longer bars with --every, or a shorter range with --from and --to");
        }
        candles.add(new Candle(
                slot,
                time(bars, "end", row),
                price(bars, "open", row),
                price(bars, "high", row),
                price(bars, "low", row),
                price(bars, "close", row),
                number(bars, "volume", row)));
    }

    private static String nameOf(Batch bars, List<String> series, int row) {
        return series.stream()
                .map(column -> Objects.toString(Values.get(bars.vector(column), row), ""))
                .collect(Collectors.joining("/"));
    }

    private static Instant time(Batch bars, String column, int row) {
        return (Instant) requireNonNull(Values.get(bars.vector(column), row));
    }

    private static double price(Batch bars, String column, int row) {
        double price = number(bars, column, row);
        if (!Double.isFinite(price)) {
            throw new InvalidInputException("The bar at " + time(bars, "ts", row) + " has no number as its " + column
                    + " and cannot be drawn; leave it out with --having");
        }
        return price;
    }

    private static double number(Batch bars, String column, int row) {
        return Values.get(bars.vector(column), row) instanceof Number number ? number.doubleValue() : Double.NaN;
    }
}
