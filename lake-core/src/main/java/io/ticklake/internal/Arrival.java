package io.ticklake.internal;

/**
 * When a file's rows entered the table: the last tie-break of replay order. Rows equal in time, sequence and symbol
 * never straddle two files of one key.
 *
 * @param version the version that first held the rows, or {@link #UNCOMMITTED}
 * @param write the number of the write within that commit
 */
public record Arrival(long version, int write) implements Comparable<Arrival> {
    /** The version of a file that is not committed yet. The log replaces it by the real version on each attempt to commit. */
    public static final long UNCOMMITTED = Long.MAX_VALUE;

    public static Arrival pending(int write) {
        return new Arrival(UNCOMMITTED, write);
    }

    @Override
    public int compareTo(Arrival other) {
        return version != other.version ? Long.compare(version, other.version) : Integer.compare(write, other.write);
    }
}
