package io.ticklake.internal;

/** A further column of bars, made from one column of their ticks. */
public record BarAggregate(Kind kind, String column) {
    /** How the ticks' values become one. Each passes over nulls. */
    public enum Kind {
        FIRST,
        LAST,
        MIN,
        MAX,
        SUM
    }

    /** Such as {@code last_bid}. Bars of bars do not repeat the prefix, since the last of the last is the last. */
    public String name() {
        String prefix = EnumNames.spell(kind) + "_";
        return column.startsWith(prefix) ? column : prefix + column;
    }
}
