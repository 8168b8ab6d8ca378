package io.ticklake.market;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A few companies that trade, split, pay and swap tickers at random, with what their adjusted ticks must be. It knows each
 * tick's company from the start, so it needs no rule to find that. Time counts in hours.
 */
final class RandomCompanies {
    static final int HOURS = 60 * 24;
    private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");
    private static final List<String> TICKERS = List.of("A", "B", "C", "D", "E", "F");

    record Tick(int hour, int company, String ticker, double price, int size) {}

    record Change(int hour, int company, String ticker, double split, double dividend, String newTicker) {}

    final List<Tick> ticks = new ArrayList<>();
    final List<Change> changes = new ArrayList<>();

    /** By hour, after its changes: the company that holds each ticker. */
    private final List<List<Integer>> holders = new ArrayList<>();

    /** The same seed gives the same market up to the hour at which the second seed takes over. */
    RandomCompanies(long seed, int forkHour, long laterSeed) {
        Random random = new Random(seed);
        List<Integer> held = new ArrayList<>(List.of(0, 1, 2, 3, 4, 5));
        int companies = held.size();
        double[] activity =
                random.doubles(HOURS).map(draw -> Math.pow(draw, 4) / 2).toArray();
        for (int hour = 0; hour < HOURS; hour++) {
            random = hour == forkHour ? new Random(laterSeed) : random;
            int from = random.nextInt(TICKERS.size());
            int to = random.nextInt(TICKERS.size());
            boolean renames = from != to && random.nextInt(200) == 0;
            if (renames || random.nextInt(25) == 0) {
                changes.add(new Change(
                        hour,
                        held.get(from),
                        TICKERS.get(from),
                        List.of(1.0, 1.0, 2.0, 0.5, 1.5).get(random.nextInt(5)),
                        random.nextInt(3) * 0.01,
                        renames ? TICKERS.get(to) : null));
            }
            if (renames) {
                int leaver = held.get(from);
                boolean swaps = random.nextBoolean();
                if (swaps) {
                    changes.add(new Change(hour, held.get(to), TICKERS.get(to), 1, 0, TICKERS.get(from)));
                }
                held.set(from, swaps ? held.get(to) : companies++);
                held.set(to, leaver);
            }
            holders.add(List.copyOf(held));
            for (int slot = 0; slot < held.size(); slot++) {
                while (random.nextDouble() < activity[held.get(slot)]) {
                    ticks.add(new Tick(
                            hour,
                            held.get(slot),
                            TICKERS.get(slot),
                            900 + random.nextInt(200),
                            1 + random.nextInt(50)));
                }
            }
        }
    }

    static Instant at(int hour) {
        return START.plus(Duration.ofHours(hour));
    }

    Scan trades(Lake lake, String name) {
        Table table = lake.createTable(name, TableSpec.trades());
        table.append(rows -> ticks.forEach(tick ->
                rows.tick(at(tick.hour), tick.ticker).set("price", tick.price).set("size", tick.size)));
        return table.scan().select("ts", "symbol", "price", "size");
    }

    Actions actions(Lake lake, String name) {
        Table table = lake.createTable(name, Actions.spec());
        table.append(rows -> changes.forEach(change -> rows.tick(at(change.hour), change.ticker)
                .set("split", change.split)
                .set("dividend", change.dividend)
                .set("new_symbol", change.newTicker)));
        return Actions.of(table.scan());
    }

    /** The ticks from an hour on, in replay order and in the terms of another hour. */
    List<List<Object>> adjusted(int from, int anchor, Dividends dividends) {
        List<List<Object>> rows = new ArrayList<>();
        for (Tick tick : ticks.stream().filter(each -> each.hour >= from).toList()) {
            double price = tick.price;
            double size = tick.size;
            for (Change change : changesOf(tick.company, Math.min(anchor, tick.hour), Math.max(anchor, tick.hour))) {
                int direction = tick.hour > anchor ? 1 : -1;
                price *= Math.pow(change.split / factorOf(change, dividends), direction);
                size /= Math.pow(change.split, direction);
            }
            rows.add(List.of(at(tick.hour), nameOf(tick.company, anchor), price, size));
        }
        rows.sort(Comparator.<List<Object>, Instant>comparing(row -> (Instant) row.get(0))
                .thenComparing(row -> (String) row.get(1)));
        return rows;
    }

    private List<Change> changesOf(int company, int after, int upTo) {
        return changes.stream()
                .filter(change -> change.company == company && change.hour > after && change.hour <= upTo)
                .toList();
    }

    private double factorOf(Change paid, Dividends dividends) {
        int before = dividends == Dividends.EX_DATE_CLOSE ? (paid.hour / 24 + 1) * 24 : paid.hour;
        Tick last = null;
        for (Tick tick : ticks) {
            last = tick.company == paid.company && tick.hour < before ? tick : last;
        }
        if (last == null || dividends == Dividends.IGNORED) {
            return 1;
        }
        double price = last.price;
        for (Change since : changesOf(paid.company, last.hour, paid.hour - 1)) {
            price = (price - since.dividend) / since.split;
        }
        List<Change> until = changesOf(paid.company, paid.hour - 1, last.hour);
        for (int i = until.size() - 1; i >= 0; i--) {
            price = price * until.get(i).split + until.get(i).dividend;
        }
        return 1 - paid.dividend / price;
    }

    /** It counts the holders of the company's nearest ticker, from the anchor to when the company has it. */
    private String nameOf(int company, int anchor) {
        int hour = IntStream.range(0, HOURS)
                .filter(each -> holders.get(each).contains(company))
                .boxed()
                .min(Comparator.comparing(each -> Math.abs(each - anchor)))
                .orElseThrow();
        int slot = holders.get(hour).indexOf(company);
        long handOvers = IntStream.range(Math.min(hour, anchor), Math.max(hour, anchor))
                .filter(each -> !holders.get(each)
                        .get(slot)
                        .equals(holders.get(each + 1).get(slot)))
                .count();
        return TICKERS.get(slot) + (hour == anchor ? "" : "#" + (1 + Long.signum(hour - anchor) * handOvers));
    }
}
