package io.ticklake.txlog.internal;

/**
 * How far a table's oldest sessions have been deleted. Its files cannot tell that once a late tick has come for one of them.
 *
 * @param beforeMillis the end of the last session that a delete has emptied while it left no earlier row
 * @param commitMillis when a delete or a restore last set it
 */
public record Cutoff(long beforeMillis, long commitMillis) {
    public static final Cutoff NONE = new Cutoff(Long.MIN_VALUE, Long.MIN_VALUE);
}
