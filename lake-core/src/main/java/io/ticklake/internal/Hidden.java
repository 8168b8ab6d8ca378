package io.ticklake.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Meter;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A private part of an API class that TickLake's other packages need and users do not. The class registers a getter in
 * its static initialiser, which has run by the time that anyone holds an instance.
 *
 * @param <A> the API class
 * @param <P> its part
 */
public final class Hidden<A, P> {
    public static final Hidden<Bars, BarSpec> BAR_SPEC = new Hidden<>();
    public static final Hidden<AsOf, AsOfRule> AS_OF_RULE = new Hidden<>();

    /** Marks bytes that a store has already counted as data pages. Only a file's reader can tell which they are. */
    public static final Hidden<Meter, LongConsumer> DATA_BYTE_COUNTER = new Hidden<>();

    public static final Hidden<Meter, LongConsumer> REPLAY_CACHE_HIT_COUNTER = new Hidden<>();
    public static final Hidden<Meter, LongConsumer> REPLAY_CACHE_MISS_COUNTER = new Hidden<>();

    private volatile @Nullable Function<A, P> getter;

    private Hidden() {}

    public void register(Function<A, P> value) {
        getter = value;
    }

    public P of(A owner) {
        return requireNonNull(getter).apply(owner);
    }
}
