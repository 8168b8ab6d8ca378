package io.ticklake.engine.plans;

import static io.ticklake.engine.plans.Values.DAY;
import static io.ticklake.engine.plans.Values.HOUR;
import static io.ticklake.engine.plans.Values.MINUTE;
import static io.ticklake.engine.plans.Values.SECOND;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Seeded tables of trades and quotes. They share their times, which crowd around the edges of bars and sessions, near a
 * clock change, a month's end or 1970. Commits overlap and come late, and some symbols stop early or start late.
 */
final class Market {
    static final List<String> TABLES = List.of("trades", "quotes");
    static final List<String> SYMBOLS = List.of("A", "B", "END", "LATE", "OLD", "Ä");

    /** One table, and the rows of each of its commits. */
    record Feed(TableSpec spec, List<List<Row>> commits) {
        Relation arrivals() {
            return new Relation().but(table -> {
                spec.schema().columns().forEach(column -> table.show(column.name(), column.type()));
                table.rows = commits.stream().flatMap(List::stream).toList();
                table.series = spec.seriesColumns();
                table.sequenced = spec.sequenceColumn() != null;
                table.flagged = spec.tradeFlagColumn() != null;
                table.session = spec.session();
            });
        }
    }

    private final Dice dice;
    private final List<Long> times;
    private final Map<String, Feed> feeds = new HashMap<>();
    private final Map<String, Relation> scans = new HashMap<>();

    private Market(Dice dice, List<Long> times) {
        this.dice = dice;
        this.times = times;
    }

    /** A market with about this many rows in each table. Small ones have an empty table now and then. */
    static Market of(Dice dice, int rows) {
        boolean large = rows > 1000;
        Market market = new Market(dice, times(dice, large ? dice.oneOf(rows / 200, rows / 3) : dice.oneOf(6, 30, 90)));
        Session usual = session(dice);
        for (String name : TABLES) {
            TableSpec spec = spec(dice, name, large).session(dice.oneIn(5) ? session(dice) : usual);
            int count = large ? rows : dice.oneIn(15) ? 0 : dice.oneOf(rows / 6, rows, rows);
            market.feeds.put(name, new Feed(spec, market.commits(spec, count)));
        }
        return market;
    }

    /** The same market before a time. From then on its ticks are gone, or mixed with others, or all replaced. */
    Market changedFrom(long time) {
        Market changed = new Market(dice, times);
        for (String name : TABLES) {
            Feed feed = feeds.get(name);
            boolean keepsSome = dice.oneIn(3);
            List<List<Row>> commits = new ArrayList<>();
            for (List<Row> commit : feed.commits) {
                commits.add(commit.stream()
                        .filter(row -> row.nanos("ts") < time || (keepsSome && dice.oneIn(2)))
                        .toList());
            }
            for (List<Row> commit : commits(feed.spec, dice.oneOf(0, 100, 100))) {
                commits.add(
                        commit.stream().filter(row -> row.nanos("ts") >= time).toList());
            }
            changed.feeds.put(name, new Feed(feed.spec, commits));
        }
        return changed;
    }

    /** A market of the same tables and times, with this many rows in each. */
    Market sample(int rows) {
        Market sample = new Market(dice, times);
        TABLES.forEach(name -> sample.feeds.put(name, new Feed(feed(name).spec, commits(feed(name).spec, rows))));
        return sample;
    }

    Feed feed(String table) {
        return feeds.get(table);
    }

    Relation scan(String table) {
        return scans.computeIfAbsent(
                table, name -> NaiveSteps.stored(feeds.get(name).arrivals()));
    }

    /** A time at which there may be ticks, from one of the given number of equal parts of them. */
    long time(int part, int parts) {
        return times.get((part * times.size() + dice.below(times.size())) / parts);
    }

    private static List<Long> times(Dice dice, int count) {
        long start = Values.nanos(Instant.parse(dice.oneOf("2025-03-07", "2025-10-31", "1969-12-30") + "T00:00:00Z"));
        long step = dice.oneOf(30 * MINUTE, 30 * MINUTE, HOUR, 11 * HOUR);
        int steps = step > HOUR ? 100 : (int) (4 * DAY / step);
        List<Long> times = new ArrayList<>();
        while (times.size() < count) {
            long edge = start + dice.below(steps) * step;
            for (int i = dice.below(4); i >= 0; i--) {
                times.add(edge
                        + dice.oneOf(0L, 0L, 0L, 1L, -1L, 1000L, -1000L, SECOND, MINUTE, 30 * MINUTE)
                        + (count > 1000 ? dice.below(1800) * SECOND : 0));
            }
        }
        Collections.sort(times);
        return times;
    }

    private static Session session(Dice dice) {
        return Session.of(dice.oneOf("UTC", "America/New_York", "America/Chicago@17:00", "Asia/Tokyo@06:00"));
    }

    private static TableSpec spec(Dice dice, String name, boolean large) {
        List<Column> columns = new ArrayList<>(List.of(
                Column.required("ts", dice.oneOf(ColumnType.TIMESTAMP_US, ColumnType.TIMESTAMP_NS)),
                Column.required("symbol", ColumnType.STRING),
                Column.required("seq", ColumnType.INT64),
                Column.optional("venue", ColumnType.STRING)));
        boolean trades = name.equals("trades");
        for (String price : trades ? List.of("price") : List.of("bid", "ask")) {
            columns.add(Column.optional(price, ColumnType.DOUBLE));
            columns.add(Column.optional(trades ? "size" : price + "_size", ColumnType.INT32));
        }
        if (trades) {
            columns.add(Column.optional("side", ColumnType.INT8));
            columns.add(Column.optional(Relation.FLAG, ColumnType.BOOLEAN));
        }
        TableSpec spec = TableSpec.of(new Schema(columns))
                .partitioning(dice.oneOf(Partitioning.values()))
                .fileOptions(FileOptions.DEFAULTS
                        .layout(dice.oneOf(Layout.values()))
                        .sliceRows(large ? dice.oneOf(1000, 5000) : dice.oneOf(17, 5000))
                        .pageRows(large ? 512 : 8));
        spec = dice.oneIn(3) ? spec : spec.sequenceColumn("seq");
        spec = dice.oneIn(4) ? spec.series("venue") : spec;
        return trades && dice.oneIn(3) ? spec.tradeFlagColumn(Relation.FLAG) : spec;
    }

    private List<List<Row>> commits(TableSpec spec, int rows) {
        long unit = spec.schema().column("ts").type().equals(ColumnType.TIMESTAMP_NS) ? 1 : 1000;
        List<List<Row>> commits = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < rows; i++) {
            int third = dice.below(3);
            long time = time(third, 3);
            Map<String, Object> values = new HashMap<>();
            spec.schema().names().forEach(column -> values.put(column, value(column, third)));
            values.put("ts", Values.instant(time - Math.floorMod(time, unit)));
            commits.get(dice.oneIn(4) ? dice.below(3) : third).add(new Row(values));
        }
        return commits;
    }

    /** Prices are quarters, so that most sums are exact and many prices are equal. */
    private Object value(String column, int third) {
        return switch (column) {
            case "ts" -> null;
            case "symbol" -> dice.oneIn(8) ? List.of("OLD", "Ä", "LATE").get(third) : dice.oneOf("A", "A", "B", "END");
            case "seq" -> (long) dice.below(4);
            case "venue" -> dice.oneOf("X", "X", "Y", "Y", third == 0 ? "Z" : "X", null);
            case "side" -> dice.oneOf(-1L, 1L, 1L, null);
            case Relation.FLAG -> dice.oneOf(true, true, true, false, null);
            case "price", "bid", "ask" ->
                dice.oneIn(4)
                        ? dice.oneOf(null, null, null, null, Double.NaN, Double.POSITIVE_INFINITY, 0.0, -1.5)
                        : (Object) ((column.equals("ask") ? 11 : 10) + dice.below(8) / 4.0);
            default -> dice.oneIn(9) ? null : (Object) (long) dice.below(6);
        };
    }
}
