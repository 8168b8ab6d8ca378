package io.ticklake.engine.internal.follow;

import io.ticklake.LiveCursor;
import io.ticklake.Position;
import io.ticklake.TickCursor;
import io.ticklake.error.InvalidInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows the ticks of a {@link Follower}'s replay, and waits wherever that pauses. */
public class FollowingCursor implements LiveCursor {
    private static final int NO_ID = -1;

    private final Progress progress;
    private final TickCursor ticks;

    /** By the replay's id. The ticks that a resumed cursor passes over must not use ids up. */
    private int[] symbolIds = {};

    private final List<String> symbols = new ArrayList<>();
    private int symbolId;

    /** The thread that is in {@link #next} or looks at the current tick. No other may free the replay. Set under the lock. */
    private volatile @Nullable Thread reader;

    private boolean moving;
    private boolean failed;

    /** Takes over a cursor on what the follower has opened. */
    public FollowingCursor(Follower follower, TickCursor ticks) {
        this.progress = new Progress(follower, ticks);
        this.ticks = ticks;
    }

    @Override
    public final boolean next() {
        if (failed) {
            throw new IllegalStateException("This replay has failed; follow again from its position");
        } else if (!Thread.currentThread().equals(reader)) {
            setReader(Thread.currentThread());
        }
        boolean found = false;
        moving = true;
        try {
            found = progress.next();
        } catch (RuntimeException | Error e) {
            failed = true;
            progress.stop();
            throw e;
        } finally {
            moving = false;
            if (!found) {
                setReader(null);
            }
        }
        if (found) {
            identify(ticks.symbolId());
        }
        return found;
    }

    @Override
    public final Position position() {
        return progress.position();
    }

    @Override
    public final int source() {
        return ticks.source();
    }

    @Override
    public final long timeNanos() {
        return ticks.timeNanos();
    }

    @Override
    public final int symbolId() {
        return symbolId;
    }

    @Override
    public final String symbol(int id) {
        if (id < 0 || id >= symbolCount()) {
            throw new InvalidInputException(
                    "No symbol has the id " + id + ": " + symbolCount() + " have appeared so far");
        }
        return symbols.get(id);
    }

    @Override
    public final String symbol() {
        return ticks.symbol();
    }

    @Override
    public final int symbolCount() {
        return symbols.size();
    }

    @Override
    public final DoubleField doubleField(String column) {
        return ticks.doubleField(column);
    }

    @Override
    public final LongField longField(String column) {
        return ticks.longField(column);
    }

    @Override
    public final StringField stringField(String column) {
        return ticks.stringField(column);
    }

    @Override
    public final ObjectField objectField(String column) {
        return ticks.objectField(column);
    }

    @Override
    public final synchronized void close() {
        progress.stop();
        Thread busy = reader;
        if (busy == null || !busy.isAlive() || (busy.equals(Thread.currentThread()) && !moving)) {
            setReader(null);
        }
    }

    /** The last to let go of a stopped cursor frees it. */
    private synchronized void setReader(@Nullable Thread thread) {
        reader = thread;
        if (thread == null && progress.isStopped()) {
            ticks.close();
        }
    }

    private void identify(int idInReplay) {
        if (idInReplay >= symbolIds.length) {
            int known = symbolIds.length;
            symbolIds = Arrays.copyOf(symbolIds, 2 * idInReplay + 1);
            Arrays.fill(symbolIds, known, symbolIds.length, NO_ID);
        }
        if (symbolIds[idInReplay] == NO_ID) {
            symbolIds[idInReplay] = symbols.size();
            symbols.add(ticks.symbol());
        }
        symbolId = symbolIds[idInReplay];
    }
}
