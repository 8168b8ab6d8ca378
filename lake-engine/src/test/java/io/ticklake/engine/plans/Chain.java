package io.ticklake.engine.plans;

import io.ticklake.Scan;
import io.ticklake.TickSource;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A whole plan, which the engine and the model can each run on any market.
 *
 * @param isScan whether it is still a {@link Scan}, whose further refinements would describe the same read
 * @param expected the model's result on the market for which the plan was made
 */
record Chain(
        String text,
        Set<Kind> kinds,
        boolean isScan,
        Function<Lakes.View, TickSource> engine,
        Function<Market, Relation> model,
        Relation expected) {
    static Chain scan(Market market, String table) {
        return new Chain(
                table, Set.of(Kind.SCAN), true, view -> view.scan(table), any -> any.scan(table), market.scan(table));
    }

    static Chain batches(Market market, String table) {
        return new Chain(
                "batches(" + table + ")",
                Set.of(Kind.OWN_BATCHES),
                false,
                view -> view.batches(table),
                any -> any.scan(table),
                market.scan(table));
    }

    /** Makes one source of several, as a join and a merge do. */
    static Chain combine(
            String text,
            Set<Kind> kinds,
            List<Chain> inputs,
            Function<List<TickSource>, TickSource> engine,
            Function<List<Relation>, Relation> model) {
        Set<Kind> all = EnumSet.copyOf(kinds);
        inputs.forEach(input -> all.addAll(input.kinds));
        return new Chain(
                text,
                all,
                false,
                view -> engine.apply(
                        inputs.stream().map(input -> input.engine.apply(view)).toList()),
                any -> model.apply(
                        inputs.stream().map(input -> input.model.apply(any)).toList()),
                model.apply(inputs.stream().map(Chain::expected).toList()));
    }

    /** The same plan, with the result that it has on another market. */
    Chain on(Market market) {
        return new Chain(text, kinds, isScan, engine, model, model.apply(market));
    }

    Chain then(Step step) {
        return combine(
                text + "." + step.text(),
                step.kinds(),
                List.of(this),
                sources -> step.engine().apply(sources.get(0)),
                inputs -> step.model().apply(inputs.get(0)));
    }

    /** Refines a scan, which stays one. */
    Chain refined(Step step) {
        Chain next = then(step);
        return new Chain(next.text, next.kinds, true, next.engine, next.model, next.expected);
    }

    /** The same plan, where the model forgets what only a scan's own filters and bars may use. */
    Chain narrowed() {
        return new Chain(text, kinds, isScan, engine, model.andThen(Relation::narrowed), expected.narrowed());
    }

    /** Stores the rows in a table of this name, and scans that. */
    Chain stored(String name) {
        Kind kind = expected.holdsBars() ? Kind.STORED_BARS : Kind.STORED_TICKS;
        Chain next = then(new Step("stored()", kind, source -> source, NaiveSteps::stored));
        return new Chain(
                next.text,
                next.kinds,
                true,
                view -> view.stored(name, () -> engine.apply(view)),
                next.model,
                next.expected);
    }
}
