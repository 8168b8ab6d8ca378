package io.ticklake.engine.internal.plan;

/** Whether rows use data from after their own time. A step over several inputs has the last of theirs in this order. */
public enum LookAhead {
    NONE,
    /** They do, and the user has said that they may be replayed. */
    ALLOWED,
    /** They do, so they can be printed, exported and stored, but not replayed or merged. */
    UNANNOUNCED;

    public LookAhead and(LookAhead other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
