package io.ticklake.bench.speed;

import io.ticklake.TickSource;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;
import org.openjdk.jmh.annotations.Param;

/** A filter and a computed column, to Arrow. TickLake's returns come in order of time, and DuckDB's in any. */
public class ExpressionSuite extends ReadSuite {
    /** What is computed. */
    public enum Work {
        FILTER,
        LOG_RETURN
    }

    private static final String LARGE = "price * size > 1000";

    @Param
    public Work work = Work.FILTER;

    @Override
    protected String resultName() {
        return "Expression-" + work;
    }

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        TickSource rows = work == Work.FILTER
                ? data().scan().where(LARGE).select("ts", "price", "size")
                : data().scan()
                        .with("change", checkable("ln(price / prev(price))", drain))
                        .select("ts", "symbol", "change");
        return data().run(rows, drain);
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        String change = checkable("ln(price / lag(price) OVER (PARTITION BY symbol ORDER BY ts))", drain);
        return data().run(
                        work == Work.FILTER
                                ? "SELECT ts, price, size FROM " + data().from(peer) + " WHERE " + LARGE
                                : "SELECT ts, symbol, " + change + " FROM " + data().from(peer),
                        drain);
    }

    /** Two libraries' logarithms may differ in their last bit, so the check is on nine decimals. */
    private static String checkable(String change, Drain drain) {
        return drain == Drain.COUNT ? change : "cast(floor(1e9 * " + change + ") as bigint)";
    }
}
