package io.ticklake.engine.internal.asof;

import io.ticklake.Column;
import io.ticklake.Filter;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.inventory.DistinctSymbols;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.replay.Selection;
import io.ticklake.engine.internal.replay.SymbolTable;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each symbol's last tick before a time, as one batch in replay order.
 *
 * <p>It goes back from that time in rounds, each over twice as many files as the one before, and replays only the symbols
 * that it still lacks. If the filter lists symbols, it stops when it has them all. If not, older files give up their
 * symbol column, which is tiny, to show that they hold no others.
 */
public final class LastTicks implements Feed {
    private final Selection selection;
    private final long memoryBytes;
    private final RowOrder keys;
    private final KeySet earlyEnough;
    private boolean delivered;

    public LastTicks(Selection selection, Instant before, long memoryBytes) {
        FileSet source = selection.inReplayTime();
        this.selection = selection;
        this.memoryBytes = memoryBytes;
        this.keys = source.table().orderOf(selection.projection().schema());
        this.earlyEnough = ((Predicate.Leaf)
                        source.table().bind(Filter.less(source.timeColumn().name(), before)))
                .keys();
    }

    @Override
    public RowOrder order() {
        return keys;
    }

    @Override
    public @Nullable Batch next() {
        Batch found = delivered ? new Batch(keys.schema()) : search();
        delivered = true;
        if (found.size() == 0) {
            return null;
        }
        Batch sorted = new Batch(keys.schema());
        sorted.gather(
                found,
                new TickSorter(selection.inReplayTime().table(), keys.schema()).inReplayOrder(found),
                0,
                found.size());
        return sorted;
    }

    @Override
    public void close() {}

    private Batch search() {
        Column time = selection.inReplayTime().timeColumn();
        long[] starts = selection
                .source()
                .candidates(selection.where(time, earlyEnough).predicate())
                .stream()
                .map(file -> file.statsOf(time.name()).min())
                .mapToLong(min -> min == null ? Long.MIN_VALUE : min.asLong())
                .sorted()
                .toArray();
        Batch found = new Batch(keys.schema());
        KeySet lacking = selection.symbols();
        KeySet unsearched = earlyEnough;
        for (int left = starts.length, files = 1;
                left > 0 && !lacking.equals(KeySet.EMPTY);
                left -= files, files *= 2) {
            KeySet round = unsearched.intersect(KeySet.from(Key.of(starts[Math.max(0, left - files)])));
            unsearched = unsearched.intersect(round.complement());
            Selection rows = selection.where(time, round).where(selection.symbolColumn(), lacking);
            if (found.size() > 0) {
                rows = rows.where(selection.symbolColumn(), DistinctSymbols.keysOf(DistinctSymbols.in(rows)));
            }
            lacking = lacking.intersect(
                    DistinctSymbols.keysOf(addLastRows(rows, found)).complement());
        }
        return found;
    }

    /** Appends the last row of each symbol, and returns the symbols. */
    private List<String> addLastRows(Selection rows, Batch found) {
        SymbolTable symbols = new SymbolTable();
        LastValues last = new LastValues(keys, false);
        try (Feed feed = rows.rows(false)) {
            for (Batch batch = feed.next(); batch != null; batch = feed.next()) {
                last.takeAll(batch, symbols, LastValues.ALL_TRACKS);
            }
        }
        int[] places = IntStream.range(0, symbols.size())
                .map(symbol -> last.placeOf(0, symbol))
                .toArray();
        for (int column = 0; column < keys.schema().size(); column++) {
            last.copy(column, places, places.length, found.vector(column));
        }
        return IntStream.range(0, symbols.size()).mapToObj(symbols::name).toList();
    }
}
