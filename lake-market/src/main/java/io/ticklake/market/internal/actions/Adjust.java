package io.ticklake.market.internal.actions;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.MappedFeed;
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
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.market.Dividends;
import io.ticklake.market.internal.ReferenceFeed;
import io.ticklake.market.internal.ReferenceReader;
import io.ticklake.market.internal.RenewedStep;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts prices, sizes and symbols in the terms of an anchor. Adjusted columns become doubles. */
public record Adjust(Plan input, Terms terms, List<String> prices, List<String> sizes, Order order, RowType type)
        implements Followable {
    /** {@code beforeAnchor} says that some rows need actions from after their time. */
    public static Adjust of(Plan input, boolean beforeAnchor, Terms terms, List<String> prices, List<String> sizes) {
        String earlier = Stream.of(input, terms.history())
                .map(plan -> plan.type().meanings().adjustment())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        List<String> lagged = input.type().meanings().lagged().stream()
                .filter(name -> prices.contains(name) || sizes.contains(name))
                .toList();
        if (earlier != null) {
            throw new InvalidInputException("These prices are " + earlier + " already; use those that were traded");
        } else if (!lagged.isEmpty()) {
            throw new InvalidInputException(
                    "The values of " + String.join(", ", lagged)
                            + " may be from before an action that their row comes after. Adjust first, and join, consolidate or fill afterwards");
        } else if (!Collections.disjoint(prices, sizes)) {
            throw new InvalidInputException(
                    "A column cannot be both a price and a size, as in " + prices + " and " + sizes);
        }
        boolean usesLaterData = beforeAnchor || terms.dividends() == Dividends.EX_DATE_CLOSE;
        LookAhead lookAhead = Stream.of(input, terms.actions(), terms.history())
                .map(plan -> plan.type().lookAhead())
                .reduce(usesLaterData ? LookAhead.UNANNOUNCED : LookAhead.NONE, LookAhead::and);
        return over(input, terms, prices, sizes, Order.TOTAL, lookAhead);
    }

    private static Adjust over(
            Plan input, Terms terms, List<String> prices, List<String> sizes, Order order, LookAhead lookAhead) {
        RowType rows = input.type();
        Schema schema = new Schema(rows.schema().columns().stream()
                .map(column -> prices.contains(column.name()) || sizes.contains(column.name())
                        ? new Column(column.name(), ColumnType.DOUBLE, column.nullable())
                        : column)
                .toList());
        Bounds bounds = terms.companies().hasRenames()
                ? new Bounds(KeySet.FULL, rows.bounds().range())
                : rows.bounds();
        // Resting orders would keep their old prices in a book.
        RowType type = rows.withRows(
                        schema, rows.keys(), rows.meanings().withBook(null).withAdjustment(terms.describe()))
                .withBounds(bounds)
                .withLookAhead(lookAhead);
        return new Adjust(input, terms, prices, sizes, order, type);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input, terms.actions());
    }

    @Override
    public List<Plan> lookups() {
        return List.of(terms.actions(), terms.history());
    }

    @Override
    public boolean accumulates() {
        return true;
    }

    @Override
    public String describe() {
        return "adjust "
                + Stream.concat(prices.stream(), sizes.stream())
                        .filter(name -> type.schema().find(name).isPresent())
                        .map(name -> name + ", ")
                        .collect(Collectors.joining())
                + type.symbolColumn().name() + ": " + terms.describe();
    }

    @Override
    public String outline() {
        return terms.describe();
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        TimeRange range = type.filtered(demand.rows()).bounds().range();
        Predicate unadjusted = Predicates.mapLeaves(demand.rows(), leaf -> {
            String name = leaf.column().name();
            if (name.equals(type.keys().symbol())) {
                return Predicates.among(leaf.column(), terms.companies().tickersOf(leaf.keys(), range, terms.anchor()));
            }
            return prices.contains(name) || sizes.contains(name) ? Predicate.constant(true) : leaf;
        });
        Plan planned = planner.push(input, demand.plus(type.keys().names()).withRows(unadjusted));
        return over(planned, terms, prices, sizes, demand.order(), type.lookAhead());
    }

    @Override
    public Feed open(Builder builder) {
        String work = "Keeping the actions";
        if (builder.watermark().canRise()) {
            return new MappedFeed(
                    input.open(builder),
                    type.order(),
                    new RenewedStep(terms.actions(), builder, work, reference -> stepSoFar(builder, reference)));
        }
        return new ReferenceFeed(type.order(), builder, work, reference -> {
            Factors factors = new Factors(terms, input.type(), reference);
            return input.open(builder).map(type.order(), () -> new AdjustStep(this, factors, builder));
        });
    }

    @Override
    public boolean seeks() {
        return input.seeks();
    }

    /** Leaves out the actions after the watermark, since the price before a later dividend is not known yet. */
    private AdjustStep stepSoFar(Builder builder, ReferenceReader reference) {
        RowType rows = input.type();
        terms.companies().requireCurrent(terms.actions(), rows.bounds().symbols(), reference);
        TimeRange soFar = new TimeRange(Long.MIN_VALUE, builder.watermark().nanos());
        Bounds known = new Bounds(rows.bounds().symbols(), rows.bounds().range().intersect(soFar));
        return new AdjustStep(this, new Factors(terms, rows.withBounds(known), reference), builder);
    }
}
