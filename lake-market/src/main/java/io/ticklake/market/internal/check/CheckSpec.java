package io.ticklake.market.internal.check;

import io.ticklake.TradingCalendar;
import io.ticklake.market.Checks;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Checks} was told. A limit is null if the rule is to choose it.
 *
 * @param conditions the user's rules by name, in order
 */
public record CheckSpec(
        Set<Checks.BuiltIn> builtIns,
        Map<String, String> conditions,
        @Nullable TradingCalendar calendar,
        Duration crossedAfter,
        @Nullable Duration staleAfter,
        @Nullable Double outlierPercent) {}
