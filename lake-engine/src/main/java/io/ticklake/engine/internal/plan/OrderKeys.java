package io.ticklake.engine.internal.plan;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names of the columns that give the replay order. Only another tool's data can lack a time or a symbol.
 *
 * @param time when a row replays, which for a bar is its end
 * @param start for bars, their start
 */
public record OrderKeys(
        @Nullable String time,
        @Nullable String sequence,
        @Nullable String symbol,
        @Nullable String start) {
    /** Those that there are. */
    public List<String> names() {
        return Stream.of(time, symbol, sequence, start)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
