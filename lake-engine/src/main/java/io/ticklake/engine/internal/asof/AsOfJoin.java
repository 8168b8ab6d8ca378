package io.ticklake.engine.internal.asof;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.Relabel;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Bounds;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.LookAhead;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.quotes.QuoteSide;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.AsOfRule;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Each trade with the quote of its series that a rule picks, or with nulls.
 *
 * @param keys the columns beside the symbol in which a quote equals its trade
 * @param copied the quotes' columns that follow the trades', in the order of {@link #type}
 */
public record AsOfJoin(Plan trades, Plan quotes, AsOfRule rule, List<String> keys, List<String> copied, RowType type)
        implements Followable {
    private static final String PREFIX = "quote_";

    /** The columns beside the symbol that a join goes by: the rule's, the quotes' series, and the trades' where the quotes have them. */
    public static List<String> keysOf(RowType trades, RowType quotes, AsOfRule rule) {
        Set<String> keys = new LinkedHashSet<>(quotes.series());
        trades.meanings().series().stream()
                .filter(name ->
                        rule.against() == null && quotes.schema().find(name).isPresent())
                .forEach(name -> keys.add(quotes.schema().column(name).name()));
        rule.series().forEach(name -> keys.add(quotes.schema().column(name).name()));
        keys.remove(quotes.symbolColumn().name());
        for (String key : keys) {
            if (trades.schema().find(key).isEmpty()) {
                throw new InvalidInputException(
                        "The quotes are told apart by '" + key + "', which the trades lack. Consolidate the"
                                + " quotes, or take the latest of any " + key + " with bySymbolAlone() or --by symbol");
            }
            ColumnType left = trades.schema().column(key).type();
            ColumnType right = quotes.schema().column(key).type();
            if (!left.equals(right) && !(left.isInteger() && right.isInteger())) {
                throw new InvalidInputException(
                        "Column '" + key + "' is " + left + " in the trades and " + right + " in the quotes");
            }
        }
        return List.copyOf(keys);
    }

    /** Copies the {@code shown} columns of the quotes, but for their series. They are nullable, and take a prefix where a name is taken. */
    public static AsOfJoin of(Plan trades, Plan quotes, AsOfRule rule, List<String> keys, List<String> shown) {
        RowType left = trades.type();
        Plan bySeries = Relabel.by(quotes, keys);
        RowType right = bySeries.type();
        if (rule.sequenced() && (left.keys().sequence() == null || right.keys().sequence() == null)) {
            throw new InvalidInputException("An as-of join by sequence needs both tables to declare a sequence column");
        }
        List<String> copied =
                shown.stream().filter(name -> !right.series().contains(name)).toList();
        Schema schema = left.schema();
        for (String own : copied) {
            String name = own;
            while (schema.find(name).isPresent()) {
                name = PREFIX + name;
            }
            schema =
                    schema.with(Column.optional(name, right.schema().column(own).type()));
        }
        LookAhead lookAhead =
                left.lookAhead().and(right.lookAhead()).and(rule.looksAhead() ? LookAhead.UNANNOUNCED : LookAhead.NONE);
        Plan chosen = rule.against() == null
                ? bySeries
                : Where.of(bySeries, Filter.equal(right.symbolColumn().name(), rule.against()));
        // Trades without quotes of their own now have those of the right side, and with them what a null side means.
        ColumnMeanings meanings = QuoteSide.anyIn(left.schema())
                ? left.meanings()
                : left.meanings().withTwoSided(right.meanings().twoSided());
        return new AsOfJoin(
                trades,
                chosen,
                rule,
                keys,
                copied,
                left.withRows(
                                schema,
                                left.keys(),
                                meanings.lagging(
                                        schema.names().subList(left.schema().size(), schema.size())))
                        .withLookAhead(lookAhead));
    }

    @Override
    public List<Plan> inputs() {
        return List.of(trades, quotes);
    }

    @Override
    public String describe() {
        return "as-of join for " + String.join(", ", copied) + ": " + rule.describe(keys);
    }

    @Override
    public String outline() {
        return "as-of join: " + rule.describe(keys);
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        List<Column> added = type.schema()
                .columns()
                .subList(trades.type().schema().size(), type.schema().size());
        List<Integer> wanted = IntStream.range(0, added.size())
                .filter(i -> demand.columns().contains(added.get(i).name()))
                .boxed()
                .toList();
        if (wanted.isEmpty()) {
            return planner.push(trades, demand);
        }
        Plan left = planner.push(trades, demand.plus(keysIn(trades.type())).atLeast(Order.TOTAL));
        List<String> stillCopied = wanted.stream().map(copied::get).toList();
        Demand ofQuotes = Demand.of(stillCopied, Order.BY_SYMBOL)
                .plus(keys)
                .withRows(quotesThatCanMatch(left.type().bounds(), TimeRange.of(demand.rows(), type.timeColumn())));
        List<Column> columns = new ArrayList<>(left.type().schema().columns());
        wanted.forEach(i -> columns.add(added.get(i)));
        RowType joined =
                type.withSchema(new Schema(columns)).withBounds(left.type().bounds());
        return new AsOfJoin(left, planner.push(quotes, ofQuotes), rule, keys, stillCopied, joined);
    }

    @Override
    public Feed open(Builder builder) {
        return new AsOfFeed(trades.open(builder), this, builder);
    }

    @Override
    public boolean seeks() {
        return trades.seeks() && quotes.seeks();
    }

    @Override
    public boolean follows() {
        return !rule.forward();
    }

    /** The columns of one side that must equal the other's. */
    List<String> keysIn(RowType side) {
        Stream<String> symbol =
                rule.against() == null ? Stream.of(side.symbolColumn().name()) : Stream.empty();
        return Stream.concat(
                        symbol,
                        keys.stream().map(key -> side.schema().column(key).name()))
                .toList();
    }

    /** Without a greatest age, how far the quotes are needed shows only at the first or the last trade. */
    private Predicate quotesThatCanMatch(Bounds ofTrades, TimeRange wanted) {
        RowType right = quotes.type();
        KeySet symbols = rule.against() == null ? ofTrades.symbols() : KeySet.FULL;
        long offset = rule.offset().toNanos();
        // The last bar replays at the very end of the range.
        TimeRange asked = ofTrades.range()
                .shift(0, type.isBars() ? 1 : 0)
                .intersect(wanted)
                .shift(offset, offset);
        TimeRange times = rule.forward() ? asked.withoutEnd() : asked.withoutStart();
        if (rule.tolerance() != null) {
            long age = rule.tolerance().toNanos();
            times = times.intersect(asked.shift(-age, age));
        }
        return Predicates.among(right.symbolColumn(), symbols).and(times.asPredicate(right.timeColumn()));
    }
}
