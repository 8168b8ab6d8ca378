package io.ticklake.engine.internal.replay;

import io.ticklake.TickCursor;
import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.work.Unreachable;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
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

    /** Where {@link #next} needs more than an increment: at the end of the run, or at a symbol that has no id yet. */
    private int end;

    private int symbolId;
    private long timeNanos;

    /** The current tick's input and its place in that input's batch, which the fields read. */
    int source;

    int row = -1;

    /** Takes over the merge, which is closed even if the program drops the cursor unclosed. */
    public ReplayCursor(Merge merge) {
        this.merge = merge;
        this.closeMerge = Unreachable.closeWith(this, merge::close);
        this.keyColumns = IntStream.range(0, merge.inputCount())
                .mapToObj(input -> new KeyColumns(merge.input(input), symbols))
                .toArray(KeyColumns[]::new);
    }

    @Override
    public boolean next() {
        if (++row >= end && !nextStretch()) {
            return false;
        }
        KeyColumns keys = keyColumns[source];
        timeNanos = keys.times[row] * keys.nanosPerUnit;
        symbolId = keys.idOfEntry[keys.entries[row]];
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
        return symbols.name(id);
    }

    @Override
    public String symbol() {
        requireTick();
        return symbols.name(symbolId);
    }

    @Override
    public int symbolCount() {
        return symbols.size();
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

    /** Identifying symbols here leaves {@link #next} small enough to be inlined in any strategy. */
    private boolean nextStretch() {
        try {
            if ((end == 0 || end == merge.end()) && !stepMerge()) {
                return false;
            }
            keyColumns[source].identify(row);
            end = keyColumns[source].firstUnidentified(row + 1, merge.end());
            return true;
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
        if (row == 0) {
            keyColumns[source].show();
            fields.forEach(field -> field.show(source, input.batch()));
        }
        return true;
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
}
