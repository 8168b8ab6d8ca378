package io.ticklake.engine.internal.replay;

import io.ticklake.engine.internal.feed.BatchCursor;
import java.util.Objects;

/**
 * The next thousand or so ticks of a {@link Merge}, as places in its inputs' batches. They end where one of those batches
 * does, since reading on would replace it. So each input gives one range of its rows. Not thread-safe.
 */
final class MergedTicks {
    /** Few enough that a strategy's columns stay in the processor's nearest caches. */
    static final int MAX_TICKS = 1024;

    private final Merge merge;

    // By tick. With a lone input, the rows count up from its first and are not stored.
    private final int[] sources = new int[MAX_TICKS];
    private final int[] rows = new int[MAX_TICKS];

    // By input: its range of rows.
    final int[] from;
    final int[] to;

    private int size;
    private long number;

    /** The first row of the merge's current run that has not been taken. */
    private int nextRow;

    MergedTicks(Merge merge) {
        this.merge = merge;
        this.from = new int[merge.inputCount()];
        this.to = new int[merge.inputCount()];
    }

    /** Moves on to the next ticks; false after the last. After a failure there are none. */
    boolean advance() {
        int taken = 0;
        clear();
        merge.requireOpen();
        while (taken < MAX_TICKS && (nextRow < merge.end() || nextRun())) {
            taken += takeFromRun(taken);
            if (nextRow == merge.input(merge.source()).size()) {
                break;
            }
        }
        size = taken;
        return size > 0;
    }

    void clear() {
        size = 0;
        number++;
        System.arraycopy(to, 0, from, 0, to.length);
    }

    void requireSome() {
        if (size == 0) {
            throw new IllegalStateException("There is no current batch: read one only after next() has returned true");
        }
    }

    int size() {
        requireSome();
        return size;
    }

    /** Changes whenever the ticks do. */
    long number() {
        return number;
    }

    boolean hasLoneInput() {
        return from.length == 1;
    }

    /** Whether these are the first ticks from an input's batch. */
    boolean startsBatchOf(int input) {
        return from[input] == 0 && to[input] > 0;
    }

    int sourceOf(int tick) {
        return hasLoneInput() ? 0 : sources[tick];
    }

    int rowOf(int tick) {
        Objects.checkIndex(tick, size());
        return hasLoneInput() ? from[0] + tick : rows[tick];
    }

    private boolean nextRun() {
        if (!merge.nextRun()) {
            return false;
        }
        BatchCursor input = merge.input(merge.source());
        nextRow = input.row();
        if (nextRow == 0) {
            from[merge.source()] = 0;
        }
        return true;
    }

    private int takeFromRun(int firstTick) {
        int source = merge.source();
        int count = Math.min(MAX_TICKS - firstTick, merge.end() - nextRow);
        for (int i = 0; !hasLoneInput() && i < count; i++) {
            sources[firstTick + i] = source;
            rows[firstTick + i] = nextRow + i;
        }
        nextRow += count;
        to[source] = nextRow;
        return count;
    }
}
