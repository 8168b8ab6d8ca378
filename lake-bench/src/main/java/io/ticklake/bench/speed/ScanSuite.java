package io.ticklake.bench.speed;

import io.questdb.cairo.sql.RecordCursor;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/** Every row of some columns, to Arrow. */
public class ScanSuite extends ReadSuite {
    public static final String SIX = "ts+symbol+price+size+side+venue";
    public static final String THREE = "ts+price+size";
    public static final String ALL = "all";

    /** Column names, joined by plus signs, or {@code all}. */
    @Param({SIX, THREE})
    public String columns = SIX;

    @Override
    protected String resultName() {
        return "Scan-" + columns;
    }

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        return data().run(data().scan().select(names()), drain);
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        return data().run("SELECT \"" + String.join("\", \"", names()) + "\" FROM " + data().from(peer), drain);
    }

    @Override
    protected long onQuestDb(Drain drain) throws SQLException, IOException {
        String sql = "SELECT " + String.join(", ", names()) + " FROM ticks";
        return drain.isTimed() && columns.equals(SIX)
                ? data().questDb().read(sql, ScanSuite::sumOfSix)
                : data().questDb().query(sql, drain);
    }

    private static long sumOfSix(RecordCursor ticks) {
        io.questdb.cairo.sql.Record tick = ticks.getRecord();
        long sum = 0;
        while (ticks.hasNext()) {
            sum += tick.getTimestamp(0)
                    + tick.getInt(1)
                    + Double.doubleToRawLongBits(tick.getDouble(2))
                    + tick.getInt(3)
                    + tick.getByte(4)
                    + tick.getInt(5);
        }
        return sum;
    }

    private List<String> names() {
        return columns.equals(ALL) ? data().scan().schema().names() : List.of(columns.split("\\+", -1));
    }
}
