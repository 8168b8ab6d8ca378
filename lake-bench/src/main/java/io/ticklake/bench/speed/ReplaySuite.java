package io.ticklake.bench.speed;

import io.questdb.cairo.sql.RecordCursor;
import io.ticklake.ColumnType;
import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;

/**
 * Four columns in time order. TickLake and QuestDB add up every value of every tick, each through its cursor. DuckDB
 * hands over Arrow batches.
 */
public class ReplaySuite extends ReadSuite {
    /** Replays a table's time, symbol, price and size, and reads each value. */
    public static long touch(Scan table, String priceColumn, String sizeColumn) {
        try (TickCursor ticks =
                table.select("ts", "symbol", priceColumn, sizeColumn).replay()) {
            return touch(ticks, ticks.doubleField(priceColumn), ticks.longField(sizeColumn));
        }
    }

    @Override
    protected String resultName() {
        return "Replay";
    }

    @Override
    protected Drain checksum() {
        return Drain.ORDERED_CHECKSUM;
    }

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        return drain.isTimed() ? touch(data().scan(), data().priceColumn(), data().sizeColumn()) : hash(data().scan());
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        String columns = "ts, symbol, " + data().priceColumn() + ", " + data().sizeColumn();
        return data().run("SELECT " + columns + " FROM " + data().from(peer) + " ORDER BY ts, symbol", drain);
    }

    /** Its table lies in this order, so it has nothing to sort. */
    @Override
    protected long onQuestDb(Drain drain) throws SQLException, IOException {
        String sql = "SELECT ts, symbol, price, size FROM ticks";
        boolean wideSizes =
                data().scan().schema().column(data().sizeColumn()).type().equals(ColumnType.INT64);
        return drain.isTimed()
                ? data().questDb().read(sql, ticks -> touch(ticks, wideSizes))
                : data().questDb().query(sql, drain);
    }

    /** What {@link Drain#ORDERED_CHECKSUM} gives, through the cursor that is timed. */
    final long hash(Scan table) {
        Scan scan = table.select("ts", "symbol", data().priceColumn(), data().sizeColumn());
        long unit = scan.schema().column("ts").type().equals(ColumnType.TIMESTAMP_NS) ? 1 : 1000;
        try (TickCursor ticks = scan.replay()) {
            TickCursor.DoubleField price = ticks.doubleField(data().priceColumn());
            TickCursor.LongField size = ticks.longField(data().sizeColumn());
            long result = 0;
            for (long position = 0; ticks.next(); position++) {
                long key = Drain.mix(Drain.mix(0, ticks.timeNanos() / unit), Drain.hash(ticks.symbol()));
                long priced = Drain.mix(key, price.isNull() ? Drain.NULL : Double.doubleToLongBits(price.get()));
                result += Drain.mix(priced, size.isNull() ? Drain.NULL : size.get()) + Drain.mix(position, key);
            }
            return result;
        }
    }

    private static long touch(TickCursor ticks, TickCursor.DoubleField price, TickCursor.LongField size) {
        long sum = 0;
        while (ticks.next()) {
            sum += ticks.timeNanos() + ticks.symbolId() + Double.doubleToRawLongBits(price.get()) + size.get();
        }
        return sum;
    }

    private static long touch(RecordCursor ticks, boolean wideSizes) {
        io.questdb.cairo.sql.Record tick = ticks.getRecord();
        long sum = 0;
        while (ticks.hasNext()) {
            sum += tick.getTimestamp(0)
                    + tick.getInt(1)
                    + Double.doubleToRawLongBits(tick.getDouble(2))
                    + (wideSizes ? tick.getLong(3) : tick.getInt(3));
        }
        return sum;
    }
}
