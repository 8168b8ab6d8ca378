package io.ticklake.engine.internal.plan;

/** How much order a consumer needs, from least to most. */
public enum Order {
    /** Rows may come in any order. */
    NONE,
    /** Batches follow each other in time. Within one, each symbol's rows are in replay order, and so are each series'. */
    BY_SYMBOL,
    /** Replay order. */
    TOTAL;

    /** As a plan's description says it. */
    public String describe() {
        return switch (this) {
            case NONE -> "in any order";
            case BY_SYMBOL -> "in order within each symbol";
            case TOTAL -> "in replay order";
        };
    }
}
