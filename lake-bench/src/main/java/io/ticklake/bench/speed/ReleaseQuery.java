package io.ticklake.bench.speed;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Coverage;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.bench.Dataset;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** One query of a {@link ReleaseSuite}. It uses only what the last release has too. */
public final class ReleaseQuery implements ToLongFunction<Boolean>, AutoCloseable {
    /** What is read. */
    public enum Work {
        REPLAY,
        SCAN,
        SYMBOL_DAYS,
        DAILY_BARS,
        MINUTE_BARS,
        AS_OF_JOIN
    }

    private static final int SYMBOL_DAYS = 200;

    private final Work work;
    private final Lake trades;
    private final Lake quotes;
    private final List<TickSource> sources;
    private final BufferAllocator allocator = new RootAllocator();

    /** Over the {@link Dataset#TABLE} of two lakes. */
    public ReleaseQuery(String work, Path trades, Path quotes) {
        this.work = Work.valueOf(work);
        this.trades = TickLake.open(trades);
        this.quotes = TickLake.open(quotes);
        this.sources = sources(this.trades.table(Dataset.TABLE).scan());
    }

    /** Reads the results. If {@code checked}, it returns a hash of their fingerprints. */
    @Override
    public long applyAsLong(Boolean checked) {
        long result = 0;
        for (TickSource source : sources) {
            result += checked ? fingerprint(source) : work == Work.REPLAY ? replay(source) : count(source);
        }
        return result;
    }

    @Override
    public void close() {
        trades.close();
        quotes.close();
        allocator.close();
    }

    private List<TickSource> sources(Scan ticks) {
        return switch (work) {
            case REPLAY -> List.of(ticks.select("ts", "symbol", "price", "size"));
            case SCAN -> List.of(ticks.select("ts", "price", "size"));
            case SYMBOL_DAYS -> symbolDays(ticks);
            case DAILY_BARS -> List.of(ticks.bars(Bars.daily()));
            case MINUTE_BARS -> List.of(ticks.bars(Bars.every(Duration.ofMinutes(1))));
            case AS_OF_JOIN ->
                List.of(ticks.select("ts", "symbol", "price")
                        .asOf(quotes.table(Dataset.TABLE).scan().select("ts", "bid", "ask"), AsOf.inclusive()));
        };
    }

    private static List<TickSource> symbolDays(Scan ticks) {
        List<Coverage.Day> days = ticks.coverage(Duration.ofDays(1)).days();
        return new Random(1)
                .ints(SYMBOL_DAYS, 0, days.size())
                .mapToObj(days::get)
                .<TickSource>map(day -> ticks.symbols(day.symbol())
                        .between(day.date(), day.date().plusDays(1)))
                .toList();
    }

    /** It leaves out a bar's vwap, which the release lets stray from its low and high by a rounding error. */
    private static long fingerprint(TickSource source) {
        List<String> columns = new ArrayList<>(source.schema().names());
        columns.remove("vwap");
        return Replay.of(source.select(columns)).fingerprint().digest().hashCode();
    }

    private static long replay(TickSource source) {
        double sum = 0;
        try (TickCursor ticks = source.replay()) {
            TickCursor.DoubleField price = ticks.doubleField("price");
            TickCursor.DoubleField size = ticks.doubleField("size");
            while (ticks.next()) {
                sum += price.get() * size.get() + (double) (ticks.timeNanos() & ticks.symbolId());
            }
        }
        return (long) sum;
    }

    private long count(TickSource source) {
        long rows = 0;
        try (ArrowReader reader = source.toArrow(allocator)) {
            while (reader.loadNextBatch()) {
                rows += reader.getVectorSchemaRoot().getRowCount();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }
}
