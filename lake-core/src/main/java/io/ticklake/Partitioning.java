package io.ticklake;

import io.ticklake.internal.EnumNames;

/** Which rows may share a data file. Days and months are those of the table's {@link Session}. */
public enum Partitioning {
    /** Those of one trading date; the default. */
    DAY,
    /** Those of one month of trading dates, for sparse data. */
    MONTH,
    /** Any rows. */
    NONE,
    /** One file per day and symbol: there to measure what small files cost. */
    DAY_AND_SYMBOL;

    /** Reads {@code day}, {@code month}, {@code none} or {@code day-and-symbol}. */
    public static Partitioning parse(String text) {
        return EnumNames.parse(Partitioning.class, "partitioning", text);
    }

    @Override
    public String toString() {
        return EnumNames.spell(this);
    }
}
