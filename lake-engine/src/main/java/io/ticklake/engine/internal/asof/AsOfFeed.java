package io.ticklake.engine.internal.asof;

import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.internal.batch.Batch;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies the trades a piece at a time, and has a {@link QuoteFinder} add the quotes' columns. */
final class AsOfFeed implements Feed {
    /** Small enough for the second-level cache, and large enough to outweigh visiting thousands of series. */
    private static final int PIECE_ROWS = 32_768;

    private final JoinSides sides;
    private final QuoteFinder quotes;
    private final Batch joined;

    /** Takes over the trades. */
    AsOfFeed(Feed trades, AsOfJoin plan, Builder builder) {
        this.sides = new JoinSides(trades, plan, builder);
        this.quotes = plan.rule().forward() ? new NextQuotes(sides, builder) : new QuotesInForce(sides, builder);
        this.joined = new Batch(plan.type().schema());
    }

    @Override
    public RowOrder order() {
        return sides.plan.type().order();
    }

    @Override
    public @Nullable Batch next() {
        BatchCursor trades = sides.trades;
        if (!trades.hasRow()) {
            return null;
        }
        int from = trades.row();
        int to = trades.endOfPiece(PIECE_ROWS);
        if (from == 0) {
            sides.tradeSeries.show(trades.batch());
        }
        joined.clear();
        int own = trades.order().schema().size();
        for (int column = 0; column < own; column++) {
            joined.vector(column).append(trades.batch().vector(column), from, to - from);
        }
        quotes.append(
                from,
                to,
                IntStream.range(own, joined.schema().size())
                        .mapToObj(joined::vector)
                        .toList());
        trades.moveTo(to);
        return joined;
    }

    @Override
    public void close() {
        sides.trades.close();
        quotes.close();
        sides.memory.close();
    }
}
