package io.ticklake.engine.internal.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.replay.Selection;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices symbols that a filter names and that give no row, at no request: it ticks them off as the rows of one read pass
 * by. Thread-safe.
 */
public final class SymbolWatch {
    private static final Logger LOG = LoggerFactory.getLogger(SymbolWatch.class);

    private final Selection selection;
    private final Consumer<List<String>> listener;
    private final Set<String> unseen = new LinkedHashSet<>();
    private final boolean several;

    /** Tells the listener at the end of a read, or else the log. */
    public SymbolWatch(Selection selection, @Nullable Consumer<List<String>> listener) {
        this.selection = selection;
        this.listener = listener != null
                ? listener
                : missing -> LOG.warn(
                        "No tick of {} matched in {}",
                        missing,
                        selection.source().store().locate(selection.source().prefix()));
        KeySet wanted = selection.symbols();
        for (int i = wanted.startsInside() ? 1 : 0; i + 1 < wanted.edges().size(); i += 2) {
            if (wanted.edges().get(i + 1).equals(wanted.edges().get(i).successor())) {
                unseen.add(new String(wanted.edges().get(i).asBytes(), UTF_8));
            }
        }
        this.several = !unseen.isEmpty() && wanted.edges().size() > 2;
    }

    /** The columns to read: the wanted ones, and the symbol if rows could not be told apart without it. */
    public List<Column> columnsFor(List<Column> wanted) {
        return several
                ? Stream.concat(wanted.stream(), Stream.of(selection.symbolColumn()))
                        .toList()
                : wanted;
    }

    /** Takes note of a batch that is not empty. */
    public synchronized void see(Batch batch) {
        if (!several) {
            unseen.clear();
        } else if (!unseen.isEmpty()) {
            BytesPool pool = batch.bytes(
                            batch.schema().indexOf(selection.symbolColumn().name()))
                    .pool();
            IntStream.range(0, pool.size()).forEach(id -> unseen.remove(pool.stringOf(id)));
        }
    }

    /** Takes note of each symbol for which statistics allow a row; the test is given the filter, narrowed to that symbol. */
    public synchronized void seeWhere(java.util.function.Predicate<Predicate> mightMatch) {
        unseen.removeIf(symbol -> mightMatch.test(selection
                .where(selection.symbolColumn(), DistinctSymbols.keysOf(List.of(symbol)))
                .predicate()));
    }

    /** Reports, once, when the read has run to its end. */
    public synchronized void end() {
        List<String> missing = List.copyOf(unseen);
        unseen.clear();
        if (!missing.isEmpty()) {
            listener.accept(missing);
        }
    }

    /** The same feed, watched. */
    public Feed over(Feed feed) {
        return new Feed() {
            @Override
            public RowOrder order() {
                return feed.order();
            }

            @Override
            public @Nullable Batch next() {
                Batch batch = feed.next();
                if (batch == null) {
                    end();
                } else {
                    see(batch);
                }
                return batch;
            }

            @Override
            public void close() {
                feed.close();
            }
        };
    }
}
