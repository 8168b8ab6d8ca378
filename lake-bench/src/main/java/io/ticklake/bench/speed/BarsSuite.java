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

/** Bars to Arrow. TickLake's come in order of time, and DuckDB's in any. */
public class BarsSuite extends ReadSuite {
    @Param({"PT1M", "P1D"})
    public String length = "PT1M";

    @Override
    protected String variant() {
        return "-" + length;
    }

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        TickSource bars = data().scan().bars(Bars.every(Duration.parse(length)));
        return data().run(drain == Drain.COUNT ? bars : bars.select(checkedColumns()), drain);
    }

    /**
     * Ties and the order of sums may change DuckDB's open, close and VWAP, so the check leaves those out. A day is a UTC
     * day, which holds the same ticks as a session and spares DuckDB the time zone.
     */
    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        long micros = Duration.parse(length).toNanos() / 1000;
        String bar = "epoch_us(ts) // " + micros;
        String start = drain != Drain.COUNT && startIsChecked() ? ", " + bar + " * " + micros : "";
        String unchecked = drain == Drain.COUNT
                ? ", " + bar + ", arg_min(price, ts), arg_max(price, ts), sum(price * size) / sum(size)"
                : "";
        return data().run(
                        "SELECT symbol, max(price), min(price), sum(size)::BIGINT, count(*)" + start + unchecked
                                + " FROM " + data().from(peer) + " GROUP BY symbol, " + bar,
                        drain);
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
