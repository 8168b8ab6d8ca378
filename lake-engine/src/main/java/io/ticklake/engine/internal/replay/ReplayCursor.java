package io.ticklake.engine.internal.replay;

import io.ticklake.TickCursor;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.EntryMemo;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Walks the runs of a {@link Merge}. A step is an increment and a few loads; all else happens once for each run or batch. */
public final class ReplayCursor implements TickCursor {
    private final Merge merge;
    private final List<CursorField> fields = new ArrayList<>();
    private final SymbolTable symbols = new SymbolTable();

    /** By source. Switching between them stores no reference, which would cost a garbage collector's barrier. */
    private final KeyColumns[] keyColumns;

    private int end;
    private int symbolId;
    private long timeNanos;

    /** The current tick's lane and its place in that lane's batch, which the fields read. */
    int source;

    int row = -1;

    /** Takes over the merge. */
    public ReplayCursor(Merge merge) {
        this.merge = merge;
        this.keyColumns = IntStream.range(0, merge.laneCount())
                .mapToObj(lane -> new KeyColumns(merge.lane(lane)))
                .toArray(KeyColumns[]::new);
    }

    @Override
    public boolean next() {
        if (++row >= end && !nextRun()) {
            return false;
        }
        KeyColumns keys = keyColumns[source];
        timeNanos = keys.times[row] * keys.nanosPerUnit;
        int entry = keys.entries[row];
        int id = keys.idOfEntry[entry];
        symbolId = id == EntryMemo.UNSET ? identify(entry) : id;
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
        if (id < 0 || id >= symbols.size()) {
            throw new InvalidInputException(
                    "No symbol has the id " + id + ": " + symbols.size() + " have appeared so far");
        }
        return symbols.name(id);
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
        row = -1;
        end = 0;
        merge.close();
    }

    private boolean nextRun() {
        // Should the read fail, no stale tick must stay in view.
        row = -1;
        end = 0;
        if (!merge.nextRun()) {
            return false;
        }
        source = merge.source();
        Lane lane = merge.lane(source);
        row = lane.row();
        end = merge.end();
        if (row == 0) {
            keyColumns[source].show(lane);
            fields.forEach(field -> field.show(source, lane.batch()));
        }
        return true;
    }

    private int identify(int entry) {
        int id = symbols.idOf(merge.lane(source).symbols().pool(), entry);
        keyColumns[source].idOfEntry[entry] = id;
        return id;
    }

    private <F extends CursorField> F attach(F field) {
        for (int lane = 0; lane < merge.laneCount(); lane++) {
            field.show(lane, merge.lane(lane).batch());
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

        KeyColumns(Lane lane) {
            nanosPerUnit = Times.nanosPerUnit(lane.keys().timeType());
        }

        void show(Lane lane) {
            times = lane.batch().longs(lane.keys().time()).values();
            entries = lane.symbols().ids();
            idOfEntry = ids.over(lane.symbols().pool());
        }
    }
}
