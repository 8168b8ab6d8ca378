package io.ticklake.engine.internal.work;

import java.lang.ref.Cleaner;

/** Frees what an object holds if the program drops it without closing it. */
public final class Unreachable {
    private static final Cleaner CLEANER = Cleaner.create(Resources.daemons("ticklake-cleaner"));

    private Unreachable() {}

    /**
     * Runs an action once: when the result is cleaned, or else when the owner has become unreachable. The action must not
     * refer to the owner, however indirectly, or that never happens.
     */
    public static Cleaner.Cleanable closeWith(Object owner, Runnable close) {
        return CLEANER.register(owner, close);
    }
}
