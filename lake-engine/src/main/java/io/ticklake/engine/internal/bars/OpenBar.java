package io.ticklake.engine.internal.bars;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One symbol's bar in the making; it is reused for the next. */
final class OpenBar {
    /** The places of the columns in {@link #schema}. */
    static final int SYMBOL = 0;

    static final int END = 2;

    private final byte[] symbol;

    /** The symbol's entry in the output's pool, for as long as that pool has this generation. */
    private int entry;

    private long entryGeneration = -1;
    private double open;
    private double high;
    private double low;
    private double close;

    long start;
    long end;
    long ticks;
    double volume;
    double value;

    /** The latest of each side, for a midpoint; NaN before the first. */
    double bid = Double.NaN;

    double ask = Double.NaN;

    OpenBar(byte[] symbol) {
        this.symbol = symbol;
    }

    /** The columns of bars. Volume is a whole number if sizes are. */
    static Schema schema(ColumnType time, @Nullable ColumnType size) {
        List<Column> columns = new ArrayList<>(List.of(
                Column.required("symbol", ColumnType.STRING),
                Column.required("ts", time),
                Column.required("end", time)));
        Stream.of("open", "high", "low", "close")
                .forEach(name -> columns.add(Column.required(name, ColumnType.DOUBLE)));
        columns.add(Column.optional("volume", size != null && size.isInteger() ? ColumnType.INT64 : ColumnType.DOUBLE));
        columns.add(Column.optional("vwap", ColumnType.DOUBLE));
        columns.add(Column.required("ticks", ColumnType.INT64));
        return new Schema(columns);
    }

    /** Adds a tick. As everywhere, NaN is above every number. */
    void add(double price, double size) {
        if (ticks++ == 0) {
            open = price;
            high = price;
            low = price;
        }
        high = Math.max(high, price);
        low = Double.isNaN(price) ? low : Double.isNaN(low) ? price : Math.min(low, price);
        close = price;
        volume += size;
        value += price * size;
    }

    /** Appends the bar to a batch of bars, and empties it. */
    void closeInto(Batch bars, boolean sized) {
        BytesVector symbols = bars.bytes(SYMBOL);
        if (entryGeneration != symbols.pool().generation()) {
            entryGeneration = symbols.pool().generation();
            entry = symbols.pool().add(symbol, 0, symbol.length);
        }
        symbols.addId(entry);
        int column = SYMBOL + 1;
        bars.longs(column++).add(start);
        bars.longs(column++).add(end);
        put(bars.longs(column++), open, true);
        put(bars.longs(column++), high, true);
        put(bars.longs(column++), low, true);
        put(bars.longs(column++), close, true);
        put(bars.longs(column++), volume, sized);
        put(bars.longs(column++), value / volume, volume != 0);
        bars.longs(column).add(ticks);
        ticks = 0;
        volume = 0;
        value = 0;
    }

    private static void put(LongVector column, double number, boolean present) {
        if (present) {
            column.add(column.type().isInteger() ? (long) number : Double.doubleToRawLongBits(number));
        } else {
            column.addNull();
        }
    }
}
