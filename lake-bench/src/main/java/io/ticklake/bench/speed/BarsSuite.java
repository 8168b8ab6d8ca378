package io.ticklake.bench.speed;

import io.ticklake.Bars;
import io.ticklake.TickSource;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Param;

/** Bars to Arrow. TickLake's come in order of time, and the peers' need not. */
public class BarsSuite extends ReadSuite {
    @Param({"PT1M", "P1D"})
    public String length = "PT1M";

    /** Which of its two ways QuestDB takes. */
    @Param("true")
    public boolean streamed = true;

    @Override
    protected String resultName() {
        return "Bars-" + length;
    }

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        TickSource bars = data().scan().bars(Bars.every(Duration.parse(length)));
        return data().run(drain.isTimed() ? bars : bars.select(checkedColumns()), drain);
    }

    /**
     * Ties and the order of sums may change DuckDB's open, close and VWAP, so the check leaves those out. A day is a UTC
     * day, which holds the same ticks as a session and spares DuckDB the time zone.
     */
    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        long micros = Duration.parse(length).toNanos() / 1000;
        String bar = "epoch_us(ts) // " + micros;
        String start = !drain.isTimed() && startIsChecked() ? ", " + bar + " * " + micros : "";
        String unchecked = drain.isTimed()
                ? ", " + bar + ", arg_min(price, ts), arg_max(price, ts), sum(price * size) / sum(size)"
                : "";
        return data().run(
                        "SELECT symbol, max(price), min(price), sum(size)::BIGINT, count(*)" + start + unchecked
                                + " FROM " + data().from(peer) + " GROUP BY symbol, " + bar,
                        drain);
    }

    /**
     * It has two ways. A GROUP BY runs on all cores, and SAMPLE BY is usually rewritten to that and a sort. With a fill and
     * an offset it is not, and streams on one core with a small map. An offset of an hour leaves the bars as they are.
     */
    @Override
    protected long onQuestDb(Drain drain) throws SQLException, IOException {
        String step = Duration.parse(length).toMinutes() + "m";
        String select = "SELECT symbol, max(price) high, min(price) low, sum(size) volume, count() ticks, "
                + (drain.isTimed() ? "first(price), last(price), vwap(price, size), " : "");
        String bars = streamed
                ? select + "ts FROM ticks SAMPLE BY " + step + " FILL(NONE) ALIGN TO CALENDAR WITH OFFSET '01:00'"
                : select + "timestamp_floor('" + step + "', ts) ts FROM ticks";
        String sql = drain.isTimed() ? bars : "SELECT " + String.join(", ", checkedColumns()) + " FROM (" + bars + ")";
        return (streamed ? data().questDb() : data().questDb().inParallel()).query(sql, drain);
    }

    private String[] checkedColumns() {
        Stream<String> measures = Stream.of("symbol", "high", "low", "volume", "ticks");
        return Stream.concat(measures, Stream.of("ts").filter(start -> startIsChecked()))
                .toArray(String[]::new);
    }

    /** A session and a UTC day start at different times. */
    private boolean startIsChecked() {
        return !length.equals("P1D");
    }
}
