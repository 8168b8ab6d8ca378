package io.ticklake.market.internal.check;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** A rule's state for each series, made when it is first asked for. */
final class PerSeries<T> {
    private final List<T> states = new ArrayList<>();
    private final IntFunction<T> newState;

    PerSeries(IntFunction<T> newState) {
        this.newState = newState;
    }

    T of(int series) {
        while (states.size() <= series) {
            states.add(newState.apply(states.size()));
        }
        return states.get(series);
    }

    /** By the id of their series. Some may have had no row. */
    List<T> all() {
        return states;
    }
}
