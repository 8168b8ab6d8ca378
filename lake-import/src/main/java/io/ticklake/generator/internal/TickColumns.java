package io.ticklake.generator.internal;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.ArrayList;
import java.util.List;

/** Puts generated arrays into one reused batch, in whatever types the table gives its columns. */
public final class TickColumns {
    private static final List<String> VENUES = List.of("NYSE", "NASDAQ", "ARCA", "BATS", "IEX");

    private final Batch batch;
    private final List<Integer> unfilled = new ArrayList<>();
    private final BytesPool symbolNames;
    private final BytesPool venueNames = pool(VENUES);
    private int count;

    public TickColumns(Schema generated, Schema table, List<String> symbols) {
        for (Column wanted : generated.columns()) {
            ColumnType type = table.column(wanted.name()).type();
            if (type.isNumeric() != wanted.type().isNumeric()
                    || type.isTimestamp() != wanted.type().isTimestamp()
                    || type.equals(ColumnType.STRING) != wanted.type().equals(ColumnType.STRING)) {
                throw new InvalidInputException(
                        "The workload has " + wanted + ", but the table has " + table.column(wanted.name()));
            }
        }
        for (Column column : table.columns()) {
            if (generated.find(column.name()).isEmpty()) {
                unfilled.add(table.indexOf(column.name()));
            }
        }
        this.batch = new Batch(table);
        this.symbolNames = pool(symbols);
    }

    /** Starts the next batch with its times and symbols. The other columns take as many values. */
    Batch begin(long[] nanos, int[] symbols, int rows) {
        count = rows;
        batch.clear();
        Vector times = vector("ts");
        for (int i = 0; i < count; i++) {
            Values.addLong(times, nanos[i]);
        }
        names("symbol", symbolNames, symbols);
        for (int column : unfilled) {
            for (int i = 0; i < count; i++) {
                batch.vector(column).addNull();
            }
        }
        return batch;
    }

    /** A price of 0 stands for none. */
    void prices(String column, long[] cents) {
        Vector vector = vector(column);
        for (int i = 0; i < count; i++) {
            if (cents[i] == 0) {
                vector.addNull();
            } else {
                Values.addDouble(vector, cents[i] / 100.0);
            }
        }
    }

    void ints(String column, int[] values) {
        Vector vector = vector(column);
        for (int i = 0; i < count; i++) {
            Values.addLong(vector, values[i]);
        }
    }

    void longs(String column, long[] values) {
        Vector vector = vector(column);
        for (int i = 0; i < count; i++) {
            Values.addLong(vector, values[i]);
        }
    }

    void venues(int[] ids) {
        names("venue", venueNames, ids);
    }

    void names(String column, BytesPool names, int[] ids) {
        BytesVector vector = (BytesVector) vector(column);
        vector.share(names);
        vector.extend(count);
        System.arraycopy(ids, 0, vector.ids(), 0, count);
    }

    private Vector vector(String column) {
        return batch.vector(batch.schema().indexOf(column));
    }

    static BytesPool pool(List<String> names) {
        BytesPool pool = new BytesPool();
        names.stream().map(Values::utf8).forEach(bytes -> pool.intern(bytes, 0, bytes.length));
        return pool;
    }
}
