package io.ticklake.engine.plans;

import io.ticklake.TickSource;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * One step, for the engine and for the model.
 *
 * @param kinds what it exercises, so that a test can tell what the generator reaches
 */
record Step(String text, Set<Kind> kinds, UnaryOperator<TickSource> engine, UnaryOperator<Relation> model) {
    Step(String text, Kind kind, UnaryOperator<TickSource> engine, UnaryOperator<Relation> model) {
        this(text, Set.of(kind), engine, model);
    }
}
