package io.ticklake.engine.plans;

import io.ticklake.Bars;
import io.ticklake.ColumnType;
import io.ticklake.engine.plans.BarRule.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Random bars of every kind. */
final class RandomBars {
    private static final Map<Measure, Kind> KINDS = Map.of(
            Measure.NANOS,
            Kind.TIME_BARS,
            Measure.DAYS,
            Kind.DAILY_BARS,
            Measure.WEEKS,
            Kind.WEEKLY_BARS,
            Measure.MONTHS,
            Kind.MONTHLY_BARS,
            Measure.TICKS,
            Kind.TICK_BARS,
            Measure.VOLUME,
            Kind.VOLUME_BARS,
            Measure.VALUE,
            Kind.VALUE_BARS);

    /** For each session, hours that lie within it. Some hold its clock changes. */
    private static final Map<String, List<String>> HOURS = Map.of(
            "UTC", List.of("00:00-12:00", "04:00-16:00@America/New_York", "06:00-00:00"),
            "America/New_York", List.of("09:30-16:00", "00:30-20:00", "02:30-23:00"),
            "America/Chicago@17:00", List.of("17:00-16:00", "19:00-07:30", "09:30-16:00@America/New_York"),
            "Asia/Tokyo@06:00", List.of("09:00-02:00", "00:00-15:00@UTC"));

    private RandomBars() {}

    static Step step(Dice dice, Market market, Relation input) {
        BarRule rule = rule(dice, new RandomFormulas(dice, market, input), input);
        return new Step(
                "bars(" + rule.toBars() + ")",
                Kind.those(Map.of(
                        KINDS.get(rule.measure()),
                        true,
                        Kind.HOURS,
                        rule.hours() != null,
                        Kind.MIDPOINT,
                        rule.midpoint(),
                        Kind.AGGREGATES,
                        !rule.aggregates().isEmpty(),
                        Kind.FILL_GAPS,
                        rule.fillGaps(),
                        Kind.BARS_OF_BARS,
                        input.holdsBars())),
                source -> source.bars(rule.toBars()),
                rows -> NaiveBars.bars(rows, rule));
    }

    private static BarRule rule(Dice dice, RandomFormulas formulas, Relation input) {
        Measure measure = dice.oneIn(3) ? Measure.NANOS : dice.oneOf(Measure.values());
        long amount = switch (measure) {
            case NANOS -> dice.oneOf(Values.SECOND, Values.MINUTE, 30 * Values.MINUTE, Values.HOUR, 5 * Values.HOUR);
            case DAYS -> 1;
            case WEEKS, MONTHS -> dice.oneOf(1, 1, 3);
            case TICKS, VOLUME -> dice.oneOf(1, 3, 10);
            case VALUE -> dice.oneOf(20, 150);
        };
        boolean ticks = !input.holdsBars();
        boolean midpoint = ticks && input.has("bid") && input.has("ask") && dice.oneIn(2);
        boolean ownPrice = ticks && !midpoint && (!input.has("price") || dice.oneIn(5));
        return new BarRule(
                measure,
                amount,
                dice.oneIn(4) ? Bars.Hours.parse(dice.pick(HOURS.get(input.session.toString()))) : null,
                midpoint,
                ownPrice ? formulas.number() : null,
                ticks && dice.oneIn(4) ? size(formulas) : null,
                dice.oneIn(5) ? List.of(RandomSteps.seriesColumn(dice, input)) : List.of(),
                aggregates(dice, input),
                measure.isTime() && dice.oneIn(3));
    }

    private static Formula size(RandomFormulas formulas) {
        return formulas.column(ColumnType::isInteger)
                .map("abs(?)", ColumnType.INT64, value -> value == null ? null : Math.abs((Long) value));
    }

    private static List<BarRule.Aggregate> aggregates(Dice dice, Relation input) {
        List<BarRule.Aggregate> aggregates = new ArrayList<>();
        for (String function :
                dice.shuffled(List.of("first", "last", "min", "max", "sum")).subList(0, dice.oneOf(0, 0, 1, 3))) {
            Predicate<ColumnType> fits = switch (function) {
                case "sum" -> ColumnType::isNumeric;
                case "min", "max" -> type -> type.isNumeric() || type.isTimestamp();
                default -> type -> true;
            };
            aggregates.add(new BarRule.Aggregate(function, dice.pick(input.shown(fits))));
        }
        return aggregates;
    }
}
