package io.ticklake.importer.internal.convert;

import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.internal.batch.Batch;

/** Turns round each run of rows of one time. The last run is held back, since the next piece may go on with it. */
final class TieReverser {
    private final Schema schema;
    private final int timeColumn;
    private Batch held;

    TieReverser(TableSpec table) {
        this.schema = table.schema();
        this.timeColumn = schema.indexOf(table.timeColumn());
        this.held = new Batch(schema);
    }

    Batch add(Batch rows) {
        int known = held.size();
        held.append(rows, 0, rows.size());
        long[] times = held.longs(timeColumn).values();
        int lastRun = held.size() - 1;
        while (lastRun >= Math.max(1, known) && times[lastRun - 1] == times[lastRun]) {
            lastRun--;
        }
        return take(lastRun < known ? 0 : lastRun);
    }

    Batch finish() {
        return take(held.size());
    }

    /** Gives the first rows, and keeps the others. */
    private Batch take(int count) {
        Batch taken = new Batch(schema);
        if (count == 0) {
            return taken;
        }
        long[] times = held.longs(timeColumn).values();
        int[] order = new int[count];
        for (int from = 0, to = 1; from < count; to++) {
            if (to == count || times[to] != times[from]) {
                for (int row = from; row < to; row++) {
                    order[row] = from + to - 1 - row;
                }
                from = to;
            }
        }
        taken.gather(held, order, 0, count);
        Batch rest = new Batch(schema);
        rest.append(held, count, held.size() - count);
        held = rest;
        return taken;
    }
}
