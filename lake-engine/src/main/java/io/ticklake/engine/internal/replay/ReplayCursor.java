package io.ticklake.engine.internal.replay;

import io.ticklake.ColumnType;
import io.ticklake.TickCursor;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.EntryMemo;
import java.util.ArrayList;
import java.util.List;

/** Walks {@link OrderedRows}. A step is an increment and one look-up; all else happens once for each batch. */
public final class ReplayCursor implements TickCursor {
    private static final long[] NO_TIMES = {};
    private static final int[] NO_IDS = {};

    private final OrderedRows rows;
    private final int timeColumn;
    private final int symbolColumn;
    private final long nanosPerUnit;
    private final List<CursorField> fields = new ArrayList<>();

    /** Interning gives the dense ids, which count up by first appearance. */
    private final BytesPool symbols = new BytesPool();

    private final List<String> symbolNames = new ArrayList<>();
    private final EntryMemo symbolIds = new EntryMemo();
    private long rowsAllowed;

    private Batch batch;
    private long[] times = NO_TIMES;
    private int[] symbolEntries = NO_IDS;
    private int[] symbolIdOfEntry = NO_IDS;
    private int end;
    private int symbolId;

    /** The current tick's place in the batch, which the fields read. */
    int row = -1;

    /** Takes over the rows, and stops after {@code limit} of them. */
    public ReplayCursor(SourceSpec table, OrderedRows rows, long limit) {
        this.rows = rows;
        this.timeColumn = rows.schema().indexOf(table.timeColumn());
        this.symbolColumn = rows.schema().indexOf(table.symbolColumn());
        this.nanosPerUnit = Times.nanosPerUnit(rows.schema().column(timeColumn).type());
        this.rowsAllowed = limit;
        this.batch = new Batch(rows.schema());
    }

    @Override
    public boolean next() {
        if (++row >= end && !nextBatch()) {
            return false;
        }
        int entry = symbolEntries[row];
        int id = symbolIdOfEntry[entry];
        symbolId = id == EntryMemo.UNSET ? identify(entry) : id;
        return true;
    }

    @Override
    public long timeNanos() {
        return times[row] * nanosPerUnit;
    }

    @Override
    public int symbolId() {
        return symbolId;
    }

    @Override
    public String symbol(int id) {
        if (id < 0 || id >= symbolNames.size()) {
            throw new InvalidInputException(
                    "No symbol has the id " + id + ": " + symbolNames.size() + " have appeared so far");
        }
        return symbolNames.get(id);
    }

    @Override
    public int symbolCount() {
        return symbolNames.size();
    }

    @Override
    public DoubleField doubleField(String column) {
        return attach(new CursorField.AsDouble(this, rows.schema(), column));
    }

    @Override
    public LongField longField(String column) {
        return attach(new CursorField.AsLong(this, rows.schema(), column));
    }

    @Override
    public StringField stringField(String column) {
        return attach(new CursorField.AsString(this, rows.schema(), column));
    }

    @Override
    public ObjectField objectField(String column) {
        return attach(new CursorField.AsObject(this, rows.schema(), column));
    }

    @Override
    public void close() {
        rows.close();
        show(new Batch(rows.schema()));
    }

    private boolean nextBatch() {
        // Should the read fail, no stale tick must stay in view.
        row = -1;
        end = 0;
        Batch next = rowsAllowed == 0 ? null : rows.next();
        if (next == null) {
            return false;
        }
        show(next);
        requireNanos(times[0]);
        requireNanos(times[next.size() - 1]);
        end = (int) Math.min(next.size(), rowsAllowed);
        rowsAllowed -= end;
        row = 0;
        return true;
    }

    private void show(Batch next) {
        batch = next;
        end = 0;
        times = next.longs(timeColumn).values();
        symbolEntries = next.bytes(symbolColumn).ids();
        symbolIdOfEntry = symbolIds.over(next.bytes(symbolColumn).pool());
        fields.forEach(field -> field.show(next));
    }

    /** Only another writer's times can lie beyond epoch nanoseconds. */
    private void requireNanos(long time) {
        if (time * nanosPerUnit / nanosPerUnit != time) {
            throw new InvalidInputException("A tick's time, " + Times.toInstant(time, ColumnType.TIMESTAMP_US)
                    + ", is outside the years 1677 to 2262 that a replay spans; leave it out with a filter");
        }
    }

    private int identify(int entry) {
        BytesPool pool = batch.bytes(symbolColumn).pool();
        int id = symbols.intern(pool.bytes(), pool.start(entry), pool.length(entry));
        if (id == symbolNames.size()) {
            symbolNames.add(pool.stringOf(entry));
        }
        symbolIdOfEntry[entry] = id;
        return id;
    }

    private <F extends CursorField> F attach(F field) {
        field.show(batch);
        fields.add(field);
        return field;
    }
}
