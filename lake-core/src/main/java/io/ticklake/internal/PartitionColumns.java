package io.ticklake.internal;

/** The partition columns that only other engines see. Users see {@link io.ticklake.TableSpec#DATE} in every table. */
public final class PartitionColumns {
    /** The column of {@link io.ticklake.Partitioning#MONTH}, with values such as {@code 2025-03}. */
    public static final String MONTH = "month";

    private PartitionColumns() {}
}
