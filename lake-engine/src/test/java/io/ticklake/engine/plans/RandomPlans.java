package io.ticklake.engine.plans;

import io.ticklake.engine.Replay;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Seeded plans over a market. */
final class RandomPlans {
    private static final int MAX_STEPS = 5;

    private final Dice dice;
    private final Market market;
    private int tables;

    RandomPlans(Dice dice, Market market) {
        this.dice = dice;
        this.market = market;
    }

    /** A plan of up to five steps after its first read. The other inputs of its joins and merges have fewer. */
    Chain next() {
        return chain(dice.oneIn(20) ? 0 : 1 + dice.below(MAX_STEPS), dice.pick(Market.TABLES));
    }

    /** Adds one step that the manual allows. Most that would leave no rows are drawn again. */
    Chain extend(Chain chain, int stepsOfOthers) {
        while (true) {
            try {
                Chain next = step(chain, stepsOfOthers);
                if (!next.expected().rows.isEmpty() || chain.expected().rows.isEmpty() || dice.oneIn(5)) {
                    return next;
                }
            } catch (Refused e) {
                continue;
            }
        }
    }

    private Chain chain(int steps, String table) {
        Chain chain = dice.oneIn(8) ? Chain.batches(market, table) : refine(Chain.scan(market, table));
        for (int i = 0; i < steps; i++) {
            chain = extend(chain, Math.min(2, steps - 1));
        }
        return chain;
    }

    private Chain step(Chain whole, int stepsOfOthers) {
        Chain chain = whole.narrowed();
        RandomSteps steps = new RandomSteps(dice, market, chain.expected());
        if (chain.expected().holdsBars() && !chain.isScan() && dice.oneIn(3)) {
            // Which ticks a range of bars needs is the hardest thing to push down.
            return chain.then(steps.whereTime());
        }
        int choice = dice.below(24);
        Refused.unless(choice > 6 || !chain.isScan(), "it would refine the scan");
        return switch (choice) {
            case 0, 1, 2, 3 -> chain.then(steps.filter());
            case 4, 5 -> whole.then(steps.select());
            case 6 -> whole.then(steps.limit());
            case 7, 8 -> chain.then(steps.with());
            case 9, 10 -> whole.then(steps.series());
            case 11, 12, 13, 14 -> bars(chain.isScan() ? whole : chain);
            case 15, 16, 17, 18 -> join(whole, other(stepsOfOthers));
            case 19 -> chain.then(steps.lastBefore(mayFill(chain)));
            case 20 -> chain.then(steps.consolidate());
            case 21 ->
                chain.expected().future == Relation.Future.SEEN && dice.oneIn(2)
                        ? whole.then(RandomSteps.allowLookAhead())
                        : chain.then(steps.wide());
            case 22 -> merge(dice.oneIn(4) ? List.of(chain, other(0), other(0)) : List.of(chain, other(stepsOfOthers)));
            default -> refine(chain.stored("stored" + tables++));
        };
    }

    private Chain other(int steps) {
        return chain(dice.below(steps + 1), dice.oneOf("quotes", "quotes", "trades"));
    }

    /** Refines a scan in any order. The model takes the order of the manual: filters, one that looks back, the rest. */
    private Chain refine(Chain scan) {
        RandomSteps steps = new RandomSteps(dice, market, scan.expected());
        List<Step> inOrder = new ArrayList<>();
        try {
            Stream.generate(steps::filter).limit(dice.oneOf(0, 0, 1, 1, 2)).forEach(inOrder::add);
        } catch (Refused e) {
            inOrder.clear();
        }
        List<Step> lookingBack = inOrder.stream()
                .filter(step -> step.kinds().contains(Kind.LOOKING_BACK))
                .toList();
        inOrder.removeAll(lookingBack);
        lookingBack.stream().limit(1).forEach(inOrder::add);
        inOrder.addAll(dice.oneIn(6) ? List.of(steps.select()) : List.of());
        inOrder.addAll(dice.oneIn(10) ? List.of(steps.limit()) : List.of());
        List<Step> asCalled = dice.shuffled(inOrder);
        Chain chain = scan;
        for (int i = 0; i < inOrder.size(); i++) {
            Step called = asCalled.get(i);
            chain = chain.refined(new Step(
                    called.text(),
                    called.kinds(),
                    called.engine(),
                    inOrder.get(i).model()));
        }
        return chain;
    }

    private Chain bars(Chain chain) {
        return chain.then(RandomBars.step(dice, market, chain.expected()));
    }

    private Chain join(Chain trades, Chain quotes) {
        boolean forward = dice.oneIn(5);
        boolean bySequence = trades.expected().sequenced && quotes.expected().sequenced && dice.oneIn(3);
        JoinRule rule = new JoinRule(
                dice.oneIn(2),
                dice.oneIn(3) ? RandomSteps.age(dice) : null,
                !forward && mayFill(quotes) && dice.oneIn(3),
                bySequence,
                dice.oneIn(5) ? List.of(RandomSteps.seriesColumn(dice, trades.expected())) : List.of(),
                dice.oneIn(6) ? dice.pick(Market.SYMBOLS) : null,
                !bySequence && dice.oneIn(4) ? RandomSteps.age(dice).multipliedBy(dice.oneOf(1, -1)) : Duration.ZERO,
                forward);
        Set<Kind> kinds = Kind.those(Map.of(
                trades.expected().holdsBars() ? Kind.JOIN_OF_BARS : Kind.JOIN,
                true,
                Kind.JOIN_TO_BARS,
                quotes.expected().holdsBars(),
                Kind.STRICT,
                rule.strict(),
                Kind.WITHIN,
                rule.within() != null,
                Kind.FILL,
                rule.fill(),
                Kind.BY_SEQUENCE,
                bySequence,
                Kind.JOIN_BY,
                !rule.by().isEmpty(),
                Kind.AGAINST,
                rule.against() != null,
                Kind.OFFSET,
                !rule.offset().isZero(),
                Kind.FORWARD,
                forward));
        return Chain.combine(
                trades.text() + ".asOf(" + quotes.text() + ", " + rule.toAsOf() + ")",
                kinds,
                List.of(trades, quotes),
                sides -> sides.get(0).asOf(sides.get(1), rule.toAsOf()),
                sides -> NaiveJoins.asOf(sides.get(0), sides.get(1), rule));
    }

    /** Filling searches once for each column, so one search that fills within another takes seconds. */
    private static boolean mayFill(Chain searched) {
        return Collections.disjoint(searched.kinds(), Set.of(Kind.FILL, Kind.LAST_BEFORE_BY_RULE));
    }

    private Chain merge(List<Chain> chains) {
        List<Chain> inputs = dice.shuffled(chains).stream()
                .map(chain -> chain.expected().future == Relation.Future.SEEN
                        ? chain.then(RandomSteps.allowLookAhead())
                        : chain)
                .map(Chain::narrowed)
                .toList();
        boolean bySequence = inputs.stream().allMatch(input -> input.expected().sequenced) && dice.oneIn(2);
        return Chain.combine(
                (bySequence ? "mergeBySequence" : "merge")
                        + inputs.stream().map(Chain::text).toList(),
                Set.of(bySequence ? Kind.MERGE_BY_SEQUENCE : Kind.MERGE),
                inputs,
                sources -> (bySequence ? Replay.of(sources).bySequence() : Replay.of(sources)).asRows(),
                sources -> NaiveMerge.merge(sources, bySequence));
    }
}
