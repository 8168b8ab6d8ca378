package io.ticklake.internal;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link io.ticklake.AsOf} asks for.
 *
 * @param strict whether a quote of the trade's own time is too late
 * @param tolerance how old the quote may be, or null for any age
 * @param fills whether each column carries its last value over its nulls
 * @param sequenced whether sequence numbers decide between equal times
 */
public record AsOfRule(boolean strict, @Nullable Duration tolerance, boolean fills, boolean sequenced) {}
