package io.ticklake.engine.internal.query;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.arrow.ArrowReaders;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.replay.LimitedFeed;
import io.ticklake.engine.internal.replay.Merge;
import io.ticklake.engine.internal.replay.ReplayCursor;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.TableFacts;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** What every {@link TickSource} of the engine is: something that opens as a {@link Feed}. */
public abstract class EngineSource implements TickSource {
    final Resources resources;
    final ArrowReaders.Shape shape;

    EngineSource(Resources resources, ArrowReaders.Shape shape) {
        this.resources = resources;
        this.shape = shape;
    }

    public static EngineSource of(TickSource source) {
        if (source instanceof EngineSource ours) {
            return ours;
        }
        throw new InvalidInputException("Only a lake's own scans, bars and joins can be used here, not a "
                + source.getClass().getName());
    }

    /** Its rows up to its limit, planned for this much memory. The batches hold at least the result's columns. */
    public final Feed feed(long memoryBytes) {
        return new LimitedFeed(unlimitedFeed(memoryBytes), shape.limit());
    }

    /** The columns of its feed, and those among them that give the order. */
    public final RowOrder order() {
        try (Feed unread = feed(planningBytes())) {
            return unread.order();
        }
    }

    /** Each table, folder or file that it reads, as its store locates it. */
    public abstract List<String> locations();

    /** What {@link BulkAccess#facts} gives. */
    public abstract Optional<TableFacts> facts();

    /** The memory that a read which starts now should plan for. */
    public final long planningBytes() {
        return resources.options().memoryBytes() - resources.cacheBytes();
    }

    @Override
    public final Schema schema() {
        return shape.columns();
    }

    @Override
    public ArrowReader toArrow(BufferAllocator allocator) {
        return ArrowReaders.ordered(feed(planningBytes()), shape, allocator);
    }

    /** What {@link BulkAccess#read} gives. */
    public BulkAccess.Batches batches(long memoryBytes) {
        return BatchReaders.ordered(feed(memoryBytes), shape.columns());
    }

    @Override
    public final TickCursor replay() {
        return new ReplayCursor(new Merge(List.of(feed(planningBytes())), false));
    }

    abstract Feed unlimitedFeed(long memoryBytes);

    final ArrowReaders.Shape selecting(Function<String, Column> selectable, List<String> columns) {
        if (columns.isEmpty()) {
            throw new InvalidInputException("Select at least one column");
        }
        return new ArrowReaders.Shape(
                new Schema(columns.stream().map(selectable).toList()), shape.dictionaries(), shape.limit());
    }

    final ArrowReaders.Shape limitedTo(long rows) {
        if (rows < 0) {
            throw new InvalidInputException("A limit cannot be negative: " + rows);
        }
        return new ArrowReaders.Shape(shape.columns(), shape.dictionaries(), Math.min(rows, shape.limit()));
    }
}
