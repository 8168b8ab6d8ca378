package io.ticklake.engine.internal.replay;

import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.EntryMemo;

/** The times and symbols of the current batch of one of a replay's sources. Not thread-safe. */
final class KeyColumns {
    private final BatchCursor input;
    private final SymbolTable symbols;
    private final EntryMemo ids = new EntryMemo();
    final long nanosPerUnit;

    // By row of the batch: its time in stored units, and its symbol's entry in the batch's pool.
    long[] times = {};
    int[] entries = {};

    /** The replay's id for each entry, which is unset until a row with it has been {@link #identify identified}. */
    int[] idOfEntry = {};

    /** How many of the pool's first entries {@link #unidentified} has counted. A pool may serve many batches. */
    private int counted;

    private int unidentified;
    private BytesPool pool = new BytesPool();
    private long generation;

    KeyColumns(BatchCursor input, SymbolTable symbols) {
        this.input = input;
        this.symbols = symbols;
        this.nanosPerUnit = Times.nanosPerUnit(input.order().timeType());
    }

    /** Moves on to the input's new batch. */
    void show() {
        BytesPool current = input.symbols().pool();
        if (current != pool || current.generation() != generation) {
            pool = current;
            generation = current.generation();
            counted = 0;
            unidentified = 0;
        }
        times = input.batch().longs(input.order().time()).values();
        entries = input.symbols().ids();
        idOfEntry = ids.over(pool);
        unidentified += pool.size() - counted;
        counted = pool.size();
    }

    /** The id of a row's symbol, which gets the next one if it is new to the replay. */
    int identify(int row) {
        int entry = entries[row];
        if (idOfEntry[entry] == EntryMemo.UNSET) {
            idOfEntry[entry] = symbols.idOf(pool, entry);
            unidentified--;
        }
        return idOfEntry[entry];
    }

    /** The first of these rows that has to be identified before {@link #idOfEntry} holds its id, or else {@code to}. */
    int firstUnidentified(int from, int to) {
        for (int row = from; unidentified > 0 && row < to; row++) {
            if (idOfEntry[entries[row]] == EntryMemo.UNSET) {
                return row;
            }
        }
        return to;
    }
}
