package io.ticklake.engine.internal.cache;

import io.ticklake.engine.internal.cache.folder.CacheFolder;
import io.ticklake.engine.internal.cache.folder.EntryName;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.MappedFeed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.ForeignTimes;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.Hidden;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives what {@link OrderedRows} would, stretch by stretch: from the cache where that has an entry, and otherwise from the
 * table, while it writes one. Whatever goes wrong with the cache, the rows come from the table.
 */
public final class CachedRows implements Feed {
    /** One read of the table serves at most this many stretches, since each is looked up before its first row comes. */
    private static final int MAX_STRETCHES_PER_READ = 64;

    private final CacheFolder folder;
    private final FileSet files;
    private final Predicate predicate;
    private final Projection projection;
    private final Grant grant;
    private final RowOrder order;
    private final Supplier<BatchStep> steps;
    private final ScanEntries entries;
    private final List<Stretch> stretches;
    private final BlockMemory memory;
    private final EntryWrites writes;

    /** The first stretch that no feed has begun. */
    private int next;

    private @Nullable Feed current;

    /** Set while the current feed reads an entry. */
    private @Nullable EntryRows entry;

    private boolean closed;

    /** The arguments are those of {@link OrderedRows}. The caller has claimed the folder. */
    public CachedRows(
            CacheFolder folder,
            FileSet table,
            Predicate predicate,
            Projection projection,
            Grant grant,
            Supplier<BatchStep> steps) {
        this.folder = folder;
        this.files = ForeignTimes.prepare(table, predicate, grant);
        this.predicate = predicate;
        this.projection = projection;
        this.grant = grant;
        this.order = files.table().orderOf(projection.schema());
        this.entries = new ScanEntries(folder, files, predicate, projection.schema());
        this.stretches = entries.stretches();
        this.memory = new BlockMemory(projection.schema(), files.resources().spares(), grant);
        this.writes = new EntryWrites(folder, entries, memory, order.time());
        this.steps = steps;
    }

    @Override
    public RowOrder order() {
        return order;
    }

    @Override
    public @Nullable Batch next() {
        if (closed) {
            throw new IllegalStateException("This read was closed, or has failed");
        }
        try {
            return advance();
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        closed = true;
        if (current != null) {
            current.close();
        }
        writes.close();
        memory.close();
    }

    private @Nullable Batch advance() {
        while (true) {
            files.resources().requireOpen();
            grant.requireNotCancelled();
            Batch rows = current == null ? null : current.next();
            if (rows != null) {
                return rows;
            } else if (current != null) {
                current.close();
                current = null;
            }
            Stretch unread = entry == null ? null : entry.unread();
            entry = null;
            if (unread != null) {
                memory.close();
                count(0, 1);
                current = fromTable(List.of(unread), steps);
            } else if (next < stretches.size()) {
                current = open(stretches.get(next));
            } else {
                return null;
            }
        }
    }

    private Feed open(Stretch stretch) {
        Feed cached = readOrFill(stretch);
        if (cached == null && !writes.hasFailed()) {
            writes.awaitOtherWriter(stretch, grant);
            cached = readOrFill(stretch);
        }
        if (cached != null) {
            return new MappedFeed(cached, order, steps.get());
        }
        List<Stretch> unwritten = writes.hasFailed() ? nextMissing() : List.of(stretch);
        next += unwritten.size();
        count(0, unwritten.size());
        return fromTable(unwritten, steps);
    }

    /** Null if the cache lacks the next stretch, and this scan is not to write it. */
    private @Nullable Feed readOrFill(Stretch stretch) {
        EntryName name = entries.find(stretch);
        EntryRows found = name == null ? null : new EntryRows(folder, name, stretch, order);
        if (found != null && found.open(entries.timesOf(stretch), memory)) {
            next++;
            count(1, 0);
            entry = found;
            return found;
        } else if (!writes.moveTo(stretch)) {
            return null;
        }
        List<Stretch> missing = nextMissing();
        return new FillingRows(fromTable(missing, () -> BatchStep.NONE), missing, writes, begun -> {
            next++;
            count(0, 1);
        });
    }

    /** The next stretch, and those after it up to the first that the cache has. */
    private List<Stretch> nextMissing() {
        int limit = Math.min(stretches.size(), next + MAX_STRETCHES_PER_READ);
        int end = next + 1;
        while (end < limit && entries.find(stretches.get(end)) == null) {
            end++;
        }
        return stretches.subList(next, end);
    }

    private Feed fromTable(List<Stretch> consecutive, Supplier<BatchStep> onWorkers) {
        KeySet times = KeySet.closed(
                Key.of(consecutive.get(0).first()),
                Key.of(consecutive.get(consecutive.size() - 1).last()));
        Predicate within = predicate.and(new Predicate.Leaf(files.timeColumn(), times, false));
        return new OrderedRows(files, within, projection, grant, true, onWorkers);
    }

    private void count(int hits, int misses) {
        Hidden.REPLAY_CACHE_HIT_COUNTER.of(files.folder().meter()).accept(hits);
        Hidden.REPLAY_CACHE_MISS_COUNTER.of(files.folder().meter()).accept(misses);
    }
}
