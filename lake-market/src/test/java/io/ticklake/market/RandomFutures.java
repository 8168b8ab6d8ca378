package io.ticklake.market;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Random ticks of four contracts over ten days, random rolls of up to three series, and a naive model of the manual. */
record RandomFutures(List<Row> ticks, List<Roll> rolls) {
    static final Instant START = Instant.parse("2025-03-03T00:00:00Z");
    static final Session SESSION = Session.of("America/Chicago@17:00");

    /** In order of delivery, which is not that of their names. */
    private static final List<String> CONTRACTS = List.of("ESH5", "ESM5", "ESZ5", "ESH6");

    /** A tick, whose end is its time, or a bar with its close. */
    record Row(Instant start, Instant end, String symbol, Double price, double size, String contract) {
        Instant lastMoment() {
            return end.equals(start) ? end : end.minusNanos(1);
        }

        boolean isBetween(Instant from, Instant until) {
            return !start.isBefore(from) && lastMoment().isBefore(until);
        }
    }

    record Roll(Instant time, String series, String contract) {}

    static RandomFutures of(Random random) {
        List<Row> ticks = new ArrayList<>();
        for (String contract : CONTRACTS) {
            ticks.add(new Row(START, START, contract, 100.0, 1, ""));
            for (int i = 20 + random.nextInt(150); i > 0; i--) {
                Instant time = anyTime(random);
                Double price = random.nextInt(10) == 0 ? null : 80 + random.nextInt(160) / 4.0;
                ticks.add(new Row(time, time, contract, price, random.nextInt(9), ""));
            }
        }
        List<Roll> rolls = new ArrayList<>();
        for (String series : List.of("B", "A", "C").subList(0, 1 + random.nextInt(3))) {
            Stream.concat(
                            Stream.of(START.minus(Duration.ofDays(9))).limit(random.nextInt(2)),
                            Stream.generate(() -> anyTime(random)).limit(1 + random.nextInt(7)))
                    .distinct()
                    .forEach(
                            time -> rolls.add(new Roll(time, series, CONTRACTS.get(random.nextInt(CONTRACTS.size())))));
        }
        return new RandomFutures(ticks, rolls);
    }

    /** On whole hours, so that ticks, rolls, bars and filters often tie. */
    static Instant anyTime(Random random) {
        return START.plus(Duration.ofHours(4 + random.nextInt(240)));
    }

    /** These ticks and rolls before a time, and another's from then on. */
    RandomFutures changedFrom(Instant time, RandomFutures other) {
        return new RandomFutures(
                Stream.concat(
                                ticks.stream().filter(tick -> tick.end.isBefore(time)),
                                other.ticks.stream().filter(tick -> !tick.end.isBefore(time)))
                        .toList(),
                Stream.concat(
                                rolls.stream().filter(roll -> roll.time.isBefore(time)),
                                other.rolls.stream().filter(roll -> !roll.time.isBefore(time)))
                        .toList());
    }

    Scan writeTicks(Lake lake) {
        Table table = lake.createTable(
                "ticks",
                TableSpec.of(Schema.of(
                                Column.required("ts", ColumnType.TIMESTAMP_US),
                                Column.required("symbol", ColumnType.STRING),
                                Column.optional("price", ColumnType.parse("decimal(9,2)")),
                                Column.required("size", ColumnType.INT32)))
                        .session(SESSION));
        table.append(rows -> ticks.forEach(tick ->
                rows.tick(tick.end, tick.symbol).set("price", tick.price).set("size", (long) tick.size)));
        return table.scan();
    }

    Scan writeRolls(Lake lake) {
        Table table = lake.createTable("rolls", ContinuousFutures.rollsSpec());
        table.append(
                rows -> rolls.forEach(roll -> rows.tick(roll.time, roll.series).set("contract", roll.contract)));
        return table.scan();
    }

    /** The rolls of the series {@code ES} by volume. */
    List<Roll> rollsByVolume() {
        List<Roll> found = new ArrayList<>();
        int held = -1;
        for (LocalDate date : ticks.stream()
                .map(tick -> SESSION.dateOf(tick.end))
                .distinct()
                .sorted()
                .toList()) {
            double[] volumes = new double[CONTRACTS.size()];
            ticks.stream()
                    .filter(tick -> SESSION.dateOf(tick.end).equals(date))
                    .forEach(tick -> volumes[CONTRACTS.indexOf(tick.symbol)] += tick.size);
            int best = held;
            for (int later = held + 1; later < volumes.length; later++) {
                best = volumes[later] > (best < 0 ? 0 : volumes[best]) ? later : best;
            }
            if (best != held) {
                held = best;
                found.add(new Roll(SESSION.start(date.plusDays(1)), "ES", CONTRACTS.get(held)));
            }
        }
        return found;
    }

    /** The continuous series of the rows in a range. All rows are in replay order, and a null anchor is the default. */
    static List<Row> expected(
            List<Row> all, Instant from, Instant until, List<Roll> rolls, String stitch, Instant anchor) {
        List<Row> result = new ArrayList<>();
        for (String series : rolls.stream().map(Roll::series).distinct().toList()) {
            List<Roll> own = rolls.stream()
                    .filter(roll -> roll.series.equals(series))
                    .sorted(Comparator.comparing(Roll::time))
                    .toList();
            int terms = anchor == null ? -1 : Math.max(0, inForce(own, anchor));
            for (Row row : all) {
                int held = inForce(own, row.lastMoment());
                if (held >= 0 && own.get(held).contract.equals(row.symbol) && row.isBetween(from, until)) {
                    terms = terms < 0 ? held : terms;
                    Double price = row.price;
                    for (int i = Math.min(held, terms) + 1; price != null && i <= Math.max(held, terms); i++) {
                        double before = lastPrice(all, own.get(i - 1).contract, own.get(i).time);
                        double after = lastPrice(all, own.get(i).contract, own.get(i).time);
                        int direction = Integer.signum(held - terms);
                        price = switch (stitch) {
                            case "difference" -> price + direction * (before - after);
                            case "ratio" -> price * Math.pow(before / after, direction);
                            default -> price;
                        };
                    }
                    result.add(new Row(row.start, row.end, series, price, row.size, row.symbol));
                }
            }
        }
        result.sort(Comparator.comparing(Row::end).thenComparing(Row::symbol));
        return result;
    }

    private static int inForce(List<Roll> rolls, Instant time) {
        return (int) rolls.stream().filter(roll -> !roll.time.isAfter(time)).count() - 1;
    }

    private static double lastPrice(List<Row> all, String contract, Instant before) {
        return all.stream()
                .filter(row -> row.symbol.equals(contract)
                        && row.price != null
                        && row.lastMoment().isBefore(before))
                .reduce((earlier, later) -> later)
                .orElseThrow()
                .price;
    }
}
