package io.ticklake.market.internal.query;

import io.ticklake.BookEvents.Role;
import org.jspecify.annotations.Nullable;

/** What a row does to its book. Of the conditions that it meets, the first in this order decides. */
enum EventKind {
    CLEAR(Role.CLEAR),
    SNAPSHOT(Role.SNAPSHOT),
    TOP(Role.TOP),
    ADD(Role.ADD),
    MODIFY(Role.MODIFY),
    REDUCE(Role.REDUCE),
    REMOVE(Role.REMOVE),
    /** In a feed of level sizes, a row that meets no condition. */
    LEVEL(null),
    /** In a feed of orders, a row that meets no condition. */
    NONE(null);

    private static final EventKind[] BY_CODE = values();

    final @Nullable Role condition;

    EventKind(@Nullable Role condition) {
        this.condition = condition;
    }

    static EventKind ofCode(long code) {
        return BY_CODE[(int) code];
    }

    /** Its number in a column of kinds. */
    @SuppressWarnings("EnumOrdinal") // Codes are never stored.
    int code() {
        return ordinal();
    }

    /** Whether the book owes nothing to what came before the first such event of an instant. */
    boolean resets() {
        return this == CLEAR || this == SNAPSHOT;
    }
}
