package io.ticklake.engine.internal.cache;

import io.ticklake.engine.internal.cache.folder.CacheFolder;
import io.ticklake.engine.internal.cache.folder.EntryName;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** The rows of a stretch from its entry. If that fails it ends early, and says what is {@link #unread}. A damaged entry is deleted. */
final class EntryRows implements Feed {
    private final CacheFolder folder;
    private final EntryName name;
    private final Stretch stretch;
    private final RowOrder order;
    private @Nullable FileChannel file;
    private @Nullable EntryReader reader;
    private boolean failed;
    private boolean begun;
    private long lastTime;

    EntryRows(CacheFolder folder, EntryName name, Stretch stretch, RowOrder order) {
        this.folder = folder;
        this.name = name;
        this.stretch = stretch;
        this.order = order;
    }

    /** Reads the entry's index. False if that fails, which leaves nothing to close. */
    boolean open(Predicate.Leaf times, BlockMemory memory) {
        try {
            file = folder.open(name);
            reader = new EntryReader(file, name, stretch, times, memory);
        } catch (IOException e) {
            fail(e);
        }
        return !failed;
    }

    /** The part of the stretch that a failure has left unread, if any. No instant is split between batches, so it starts at one. */
    @Nullable
    Stretch unread() {
        if (!failed || (begun && lastTime == stretch.last())) {
            return null;
        }
        return begun ? new Stretch(stretch.files(), lastTime + 1, stretch.last()) : stretch;
    }

    @Override
    public RowOrder order() {
        return order;
    }

    @Override
    public @Nullable Batch next() {
        try {
            Batch rows = reader == null ? null : reader.next();
            if (rows != null) {
                begun = true;
                lastTime = rows.longs(order.time()).values()[rows.size() - 1];
            }
            return rows;
        } catch (IOException | MemoryBudgetException e) {
            fail(e);
            return null;
        }
    }

    @Override
    public void close() {
        reader = null;
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            folder.report(e);
        }
    }

    private void fail(Exception cause) {
        failed = true;
        close();
        folder.report(cause);
        // An interrupt closes the channel.
        boolean mightBeSound = cause instanceof ClosedChannelException
                || cause instanceof NoSuchFileException
                || cause instanceof MemoryBudgetException;
        if (!mightBeSound) {
            folder.remove(name);
        }
    }
}
