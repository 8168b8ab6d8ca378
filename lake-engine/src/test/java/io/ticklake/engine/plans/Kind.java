package io.ticklake.engine.plans;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** What the generator has to reach. */
enum Kind {
    SCAN,
    OWN_BATCHES,
    STORED_TICKS,
    STORED_BARS,
    WHERE,
    LOOKING_BACK,
    SYMBOLS,
    RANGE,
    WITH,
    SELECT,
    LIMIT,
    BY,
    BY_SYMBOL_ALONE,
    ALLOW_LOOK_AHEAD,
    TIME_BARS,
    DAILY_BARS,
    WEEKLY_BARS,
    MONTHLY_BARS,
    TICK_BARS,
    VOLUME_BARS,
    VALUE_BARS,
    HOURS,
    MIDPOINT,
    AGGREGATES,
    FILL_GAPS,
    BARS_OF_BARS,
    JOIN,
    JOIN_OF_BARS,
    JOIN_TO_BARS,
    STRICT,
    WITHIN,
    FILL,
    BY_SEQUENCE,
    JOIN_BY,
    AGAINST,
    OFFSET,
    FORWARD,
    LAST_BEFORE,
    LAST_BEFORE_BY_RULE,
    CONSOLIDATE,
    WIDE,
    MERGE,
    MERGE_BY_SEQUENCE;

    /** The kinds whose condition holds. */
    static Set<Kind> those(Map<Kind, Boolean> conditions) {
        Set<Kind> kinds = EnumSet.noneOf(Kind.class);
        conditions.keySet().stream().filter(conditions::get).forEach(kinds::add);
        return kinds;
    }
}
