package io.ticklake.market.internal.query;

import io.ticklake.market.internal.book.Units;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a plan have what a book needs, in the same form for every feed.
 *
 * @param kind holds the code of an {@link EventKind}
 * @param side holds {@link #BID}, {@link #ASK} or 0
 * @param gap holds 1 after a gap, or else 0
 */
public record EventColumns(
        String kind,
        String side,
        String price,
        String size,
        @Nullable String orderId,
        @Nullable String gap,
        @Nullable String venue,
        boolean daily,
        Units units) {
    static final int BID = 1;
    static final int ASK = 2;

    List<String> names() {
        return Stream.of(kind, side, price, size, orderId, gap, venue)
                .filter(Objects::nonNull)
                .toList();
    }
}
