package io.ticklake.importer.internal.convert;

import java.time.Instant;

/**
 * The times between which one source has events of one order book. Both are included.
 *
 * @param book the symbol, and the values that tell its books apart
 * @param place where the source's first event of that book is, such as {@code line 12}
 */
public record BookSpan(String book, String place, Instant first, Instant last) {}
