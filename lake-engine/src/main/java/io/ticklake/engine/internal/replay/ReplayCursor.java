package io.ticklake.engine.internal.replay;

import io.ticklake.TickCursor;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.EntryMemo;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Walks the runs of a {@link Merge}. A step is an increment and a few loads; all else happens once for each run or batch. */
public final class ReplayCursor implements TickCursor {
    private final Merge merge;
    private final List<CursorField> fields = new ArrayList<>();
    private final SymbolTable symbols = new SymbolTable();

    // By source. Switching between them stores no reference, which would cost a garbage collector's barrier.
    private final EntryMemo[] symbolMemos;
    private final int[][] symbolEntries;
    private final int[][] symbolIdOfEntry;

    private int end;
    private int symbolId;

    /** The current tick's lane and its place in that lane's batch, which the fields read. */
    int source;

    int row = -1;

    /** Takes over the merge. */
    public ReplayCursor(Merge merge) {
        this.merge = merge;
        this.symbolMemos =
                Stream.generate(EntryMemo::new).limit(merge.laneCount()).toArray(EntryMemo[]::new);
        this.symbolEntries = new int[merge.laneCount()][];
        this.symbolIdOfEntry = new int[merge.laneCount()][];
    }

    @Override
    public boolean next() {
        if (++row >= end && !nextRun()) {
            return false;
        }
        int entry = symbolEntries[source][row];
        int id = symbolIdOfEntry[source][entry];
        symbolId = id == EntryMemo.UNSET ? identify(entry) : id;
        return true;
    }

    @Override
    public int source() {
        return source;
    }

    @Override
    public long timeNanos() {
        return merge.lane(source).timeNanos(row);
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
            symbolEntries[source] = lane.symbols().ids();
            symbolIdOfEntry[source] = symbolMemos[source].over(lane.symbols().pool());
            fields.forEach(field -> field.show(source, lane.batch()));
        }
        return true;
    }

    private int identify(int entry) {
        int id = symbols.idOf(merge.lane(source).symbols().pool(), entry);
        symbolIdOfEntry[source][entry] = id;
        return id;
    }

    private <F extends CursorField> F attach(F field) {
        for (int lane = 0; lane < merge.laneCount(); lane++) {
            field.show(lane, merge.lane(lane).batch());
        }
        fields.add(field);
        return field;
    }
}
