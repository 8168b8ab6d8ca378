package io.ticklake.engine.plans;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The model of {@code asOf} and {@code lastBefore}. */
final class NaiveJoins {
    private NaiveJoins() {}

    /** The columns that the sides are matched by need not be selected. */
    static Relation asOf(Relation trades, Relation quotes, JoinRule rule) {
        List<String> shared = rule.against() == null
                ? trades.series.stream().filter(quotes::has).toList()
                : List.of();
        List<String> key = Relation.plus(Relation.plus(quotes.seriesKey(), rule.by()), shared);
        Refused.unless(key.stream().allMatch(column -> trades.has(column) && quotes.has(column)), "no such series");
        Refused.unless(!rule.bySequence() || (trades.sequenced && quotes.sequenced), "no sequence");
        Map<List<Object>, History> histories = histories(quotes, key, rule);
        return trades.narrowed().but(joined -> {
            key.forEach(column -> joined.types.put(column, trades.types.get(column)));
            Map<String, String> names = new HashMap<>();
            for (String column : quotes.shown) {
                if (!key.contains(column)) {
                    String name = column;
                    while (joined.isTaken(name)) {
                        name = "quote_" + name;
                    }
                    names.put(column, name);
                    joined.show(name, quotes.types.get(column));
                }
            }
            List<Row> rows = new ArrayList<>();
            for (Row trade : trades.rows) {
                List<Object> series = trade.get(key);
                series.set(0, rule.against() == null ? series.get(0) : rule.against());
                History history = histories.get(series);
                long time = trades.timeOf(trade) + rule.offset().toNanos();
                Row quote = history == null ? Row.EMPTY : history.at(history.find(time, trade.get("seq")), time);
                Map<String, Object> values = new HashMap<>();
                names.forEach((old, name) -> values.put(name, quote.get(old)));
                rows.add(trade.with(values));
            }
            joined.rows = rows;
            boolean hasQuotes = trades.shown.contains("bid") || trades.shown.contains("ask");
            joined.twoSided = hasQuotes ? trades.twoSided : quotes.twoSided;
            joined.dependOn(quotes);
            joined.future = rule.looksAhead() ? Relation.Future.SEEN : joined.future;
        });
    }

    static Relation lastBefore(Relation input, long time) {
        return lastBefore(
                input,
                time,
                new JoinRule(!input.holdsBars(), null, false, false, List.of(), null, Duration.ZERO, false));
    }

    static Relation lastBefore(Relation input, long time, JoinRule rule) {
        Relation bySeries = NaiveSteps.by(input, rule.by());
        List<Row> lastRows = histories(input, bySeries.seriesKey(), rule).values().stream()
                .map(history -> history.at(history.find(time, null), time))
                .filter(row -> row != Row.EMPTY)
                .toList();
        return bySeries.but(next -> {
            next.rows = NaiveSteps.sorted(lastRows, Relation.plus(input.order(), bySeries.series));
            next.stateTime = Math.max(input.stateTime, time);
            next.dataEnd = input.dataEnd <= time ? Relation.NO_START : input.dataEnd;
        });
    }

    private static Map<List<Object>, History> histories(Relation quotes, List<String> key, JoinRule rule) {
        Map<List<Object>, History> histories = new HashMap<>();
        quotes.grouped(key).forEach((series, rows) -> histories.put(series, new History(quotes, rows, rule)));
        return histories;
    }

    /** One series' quotes. */
    private static final class History {
        private final Relation quotes;
        private final List<Row> rows;
        private final JoinRule rule;

        /** For each column, the indexes of the rows in which it is not null. */
        private final Map<String, BitSet> present = new HashMap<>();

        History(Relation quotes, List<Row> rows, JoinRule rule) {
            this.quotes = quotes;
            this.rows = rows;
            this.rule = rule;
            for (String column : rule.fill() ? quotes.types.keySet() : Set.<String>of()) {
                BitSet indexes = new BitSet();
                IntStream.range(0, rows.size())
                        .forEach(i -> indexes.set(i, rows.get(i).get(column) != null));
                present.put(column, indexes);
            }
        }

        /** The index of the quote for a trade, which is out of bounds if there is none. */
        int find(long time, Object sequence) {
            boolean tiesComeFirst = rule.strict() == rule.forward();
            int low = 0;
            int high = rows.size();
            while (low < high) {
                int middle = (low + high) / 2;
                int order = Long.compare(quotes.timeOf(rows.get(middle)), time);
                if (order == 0 && rule.bySequence()) {
                    order = Values.compare(rows.get(middle).get("seq"), sequence);
                }
                if (order < 0 || (order == 0 && tiesComeFirst)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return rule.forward() ? low : low - 1;
        }

        Row at(int index, long time) {
            if (!counts(index, time)) {
                return Row.EMPTY;
            } else if (!rule.fill()) {
                return rows.get(index);
            }
            Map<String, Object> filled = new HashMap<>();
            present.forEach((column, indexes) -> {
                int last = indexes.previousSetBit(index);
                filled.put(column, counts(last, time) ? rows.get(last).get(column) : null);
            });
            return new Row(filled);
        }

        private boolean counts(int index, long time) {
            return index >= 0 && index < rows.size() && rule.isNearEnough(quotes.timeOf(rows.get(index)), time);
        }
    }
}
