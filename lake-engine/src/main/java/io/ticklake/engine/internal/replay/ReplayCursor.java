package io.ticklake.engine.internal.replay;

import io.ticklake.TickCursor;
import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.work.Unreachable;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.EntryMemo;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Walks the runs of a {@link Merge}. A step is an increment and a few loads; all else happens once for each run or batch. */
public final class ReplayCursor implements TickCursor {
    private final Merge merge;
    private final Cleaner.Cleanable closeMerge;
    private final List<CursorField> fields = new ArrayList<>();
    private final SymbolTable symbols = new SymbolTable();

    /** By source. Switching between them stores no reference, which would cost a garbage collector's barrier. */
    private final KeyColumns[] keyColumns;

    private int end;
    private int symbolId;
    /** The symbols that have appeared. {@link #symbols} also has those that the rest of the run will bring. */
    private int symbolCount;

    private long timeNanos;

    /** The current tick's input and its place in that input's batch, which the fields read. */
    int source;

    int row = -1;

    /** Takes over the merge, which is closed even if the program drops the cursor unclosed. */
    public ReplayCursor(Merge merge) {
        this.merge = merge;
        this.closeMerge = Unreachable.closeWith(this, merge::close);
        this.keyColumns = IntStream.range(0, merge.inputCount())
                .mapToObj(input -> new KeyColumns(merge.input(input)))
                .toArray(KeyColumns[]::new);
    }

    @Override
    public boolean next() {
        if (++row >= end && !nextRun()) {
            return false;
        }
        KeyColumns keys = keyColumns[source];
        timeNanos = keys.times[row] * keys.nanosPerUnit;
        symbolId = keys.idOfEntry[keys.entries[row]];
        symbolCount = Math.max(symbolCount, symbolId + 1);
        return true;
    }

    @Override
    public int source() {
        return source;
    }

    @Override
    public long timeNanos() {
        return timeNanos;
    }

    @Override
    public int symbolId() {
        return symbolId;
    }

    @Override
    public String symbol(int id) {
        if (id < 0 || id >= symbolCount) {
            throw new InvalidInputException(
                    "No symbol has the id " + id + ": " + symbolCount + " have appeared so far");
        }
        return symbols.name(id);
    }

    @Override
    public String symbol() {
        requireTick();
        return symbols.name(symbolId);
    }

    @Override
    public int symbolCount() {
        return symbolCount;
    }

    @Override
    public DoubleField doubleField(String column) {
        return attach(new CursorField.AsDouble(this, merge, column));
    }

    @Override
    public LongField longField(String column) {
        return attach(new CursorField.AsLong(this, merge, column));
    }

    @Override
    public StringField stringField(String column) {
        return attach(new CursorField.AsString(this, merge, column));
    }

    @Override
    public ObjectField objectField(String column) {
        return attach(new CursorField.AsObject(this, merge, column));
    }

    @Override
    public void close() {
        leaveTicks();
        closeMerge.clean();
    }

    void requireTick() {
        if (row < 0) {
            throw new IllegalStateException("There is no current tick: read one only after next() has returned true");
        }
    }

    private void leaveTicks() {
        row = -1;
        end = 0;
        fields.forEach(CursorField::hide);
    }

    private boolean nextRun() {
        try {
            return stepMerge();
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    private boolean stepMerge() {
        boolean found = false;
        try {
            found = merge.nextRun();
        } finally {
            // Should the read fail, too, no stale tick must stay in view.
            if (!found) {
                leaveTicks();
            }
        }
        if (!found) {
            return false;
        }
        source = merge.source();
        BatchCursor input = merge.input(source);
        row = input.row();
        end = merge.end();
        if (row == 0) {
            keyColumns[source].show(input);
            fields.forEach(field -> field.show(source, input.batch()));
        }
        identifySymbols(keyColumns[source], input);
        return true;
    }

    /** Gives ids to a run's symbols in advance, which leaves {@link #next} small enough to be inlined in any strategy. */
    private void identifySymbols(KeyColumns keys, BatchCursor input) {
        for (int ahead = row; keys.unidentified > 0 && ahead < end; ahead++) {
            int entry = keys.entries[ahead];
            if (keys.idOfEntry[entry] == EntryMemo.UNSET) {
                keys.idOfEntry[entry] = symbols.idOf(input.symbols().pool(), entry);
                keys.unidentified--;
            }
        }
    }

    private <F extends CursorField> F attach(F field) {
        for (int input = 0; input < merge.inputCount(); input++) {
            field.show(input, merge.input(input).batch());
        }
        if (row < 0) {
            field.hide();
        }
        fields.add(field);
        return field;
    }

    /** The times and symbols of one source's batch. */
    private static final class KeyColumns {
        private final EntryMemo ids = new EntryMemo();
        final long nanosPerUnit;
        long[] times = {};
        int[] entries = {};
        int[] idOfEntry = {};
        int unidentified;

        KeyColumns(BatchCursor input) {
            nanosPerUnit = Times.nanosPerUnit(input.order().timeType());
        }

        void show(BatchCursor input) {
            times = input.batch().longs(input.order().time()).values();
            entries = input.symbols().ids();
            idOfEntry = ids.over(input.symbols().pool());
            unidentified =
                    (int) Arrays.stream(idOfEntry, 0, input.symbols().pool().size())
                            .filter(id -> id == EntryMemo.UNSET)
                            .count();
        }
    }
}
