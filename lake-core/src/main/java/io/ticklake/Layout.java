package io.ticklake;

import io.ticklake.internal.EnumNames;

/** The order of rows inside a data file. It decides what a query can skip, never what it returns. */
public enum Layout {
    /** Each row group is a slice of time, sorted inside by symbol, then time. Serves time and symbol filters alike. */
    SLICED,
    /** The whole file is sorted by symbol, then time. Best for one instrument at a time. */
    BY_SYMBOL,
    /** The whole file is sorted by time. Best for cross-sections. */
    BY_TIME;

    /** Reads {@code sliced}, {@code by-symbol} or {@code by-time}. */
    public static Layout parse(String text) {
        return EnumNames.parse(Layout.class, "layout", text);
    }

    @Override
    public String toString() {
        return EnumNames.spell(this);
    }
}
