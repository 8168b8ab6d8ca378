package io.ticklake;

import io.ticklake.internal.EnumNames;

/** What a write does with a tick whose {@link TickKey key} the table has already. */
public enum OnDuplicate {
    /** The first tick stays, and the new one is dropped. */
    SKIP,

    /** The new tick takes the old one's place, as a new arrival. If they are equal in every column, nothing changes. */
    REPLACE;

    /** Reads {@code skip} or {@code replace}. */
    public static OnDuplicate parse(String text) {
        return EnumNames.parse(OnDuplicate.class, "rule for duplicates", text);
    }

    @Override
    public String toString() {
        return EnumNames.spell(this);
    }
}
