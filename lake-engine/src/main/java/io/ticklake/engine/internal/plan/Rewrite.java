package io.ticklake.engine.internal.plan;

/** What the planner pushes down. Tests leave some out, to show that none changes a result. */
public enum Rewrite {
    COLUMNS,
    FILTERS,
    ORDER
}
