package io.ticklake.importer.internal.dbn;

import io.ticklake.internal.Allowance;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The symbol of each instrument id, by UTC date. Of two mappings for one id and date, the later holds. */
final class Symbols {
    private static final int BYTES_PER_INTERVAL = 120;

    /** From one day up to, but not at, another. An instrument's intervals are chained from the last that was added. */
    private record Interval(
            int startDay, int endDay, int symbol, @Nullable Interval earlier) {}

    private final BytesPool names = new BytesPool();
    private final Allowance allowance = new Allowance("its symbol mappings");

    /** Gives each instrument id an index into the lists below, with no boxing. */
    private final BytesPool instruments = new BytesPool();

    private final ByteBuffer key = ByteBuffer.allocate(Integer.BYTES);
    private final List<@Nullable Interval> latest = new ArrayList<>();

    /** Each instrument's symbol on the one day of its last record, which saves a search for the next. */
    private final List<@Nullable Interval> current = new ArrayList<>();

    boolean isEmpty() {
        return names.size() == 0;
    }

    void add(int instrument, int startDay, int endDay, String symbol) {
        byte[] bytes = Values.utf8(symbol);
        allowance.take(BYTES_PER_INTERVAL + 3L * bytes.length);
        int index = indexOf(instrument);
        latest.set(index, new Interval(startDay, endDay, names.intern(bytes, 0, bytes.length), latest.get(index)));
        current.set(index, null);
    }

    /** Adds an instrument's symbol on a day to a column, or null if it has none. */
    void addTo(BytesVector column, int instrument, int day) {
        int index = indexOf(instrument);
        Interval found = current.get(index);
        if (found == null || found.startDay != day) {
            found = latest.get(index);
            while (found != null && (day < found.startDay || day >= found.endDay)) {
                found = found.earlier;
            }
            found = found == null ? null : new Interval(day, day + 1, found.symbol, null);
            current.set(index, found);
        }
        if (found == null) {
            column.addNull();
        } else {
            column.add(names.bytes(), names.start(found.symbol), names.length(found.symbol));
        }
    }

    private int indexOf(int instrument) {
        key.putInt(0, instrument);
        int index = instruments.intern(key.array(), 0, Integer.BYTES);
        if (index == latest.size()) {
            allowance.take(BYTES_PER_INTERVAL);
            latest.add(null);
            current.add(null);
        }
        return index;
    }
}
