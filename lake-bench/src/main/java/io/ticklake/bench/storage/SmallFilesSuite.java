package io.ticklake.bench.storage;

import static java.util.Objects.requireNonNull;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Partitioning;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.bench.Counters;
import io.ticklake.bench.Data;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Suite;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The month in few files and in many. The table is open, and no footer is cached. */
@State(Scope.Benchmark)
public class SmallFilesSuite extends Suite {
    private static final Duration LIVE_INTERVAL = Duration.ofMinutes(15);
    private static final int LIVE_COMMITS_PER_SESSION = 26;

    /** How the ticks are cut into files. */
    public enum Shape {
        ONE_FILE,
        BY_DAY,
        BY_DAY_AND_SYMBOL,
        /** By day, with a commit for each quarter of an hour. */
        LIVE,
        /** The same table after a compaction. */
        COMPACTED
    }

    @Param
    public Shape shape = Shape.BY_DAY;

    @Param({"ONE_SYMBOL_DAY", "EVERYTHING"})
    public Query query = Query.EVERYTHING;

    @Param({"0", "30"})
    public int latencyMillis;

    @Param("20")
    public int sessions = 20;

    private @Nullable Dataset month;
    private @Nullable Lake lake;
    private @Nullable Scan scan;
    private String table = "";
    private long version;

    @Setup
    public void writeAndCheck() throws SQLException, IOException {
        month = Dataset.of("month", sessions);
        Table written = switch (shape) {
            case ONE_FILE -> partitioned(month, Partitioning.NONE);
            case BY_DAY -> month.lake().table(Dataset.TABLE);
            case BY_DAY_AND_SYMBOL -> partitioned(month, Partitioning.DAY_AND_SYMBOL);
            case LIVE, COMPACTED -> liveThenCompacted(month);
        };
        table = written.name();
        version = shape == Shape.LIVE
                ? (long) sessions * LIVE_COMMITS_PER_SESSION
                : written.snapshot().version();
        query.checked(written.at(version).scan(), columns(), month);
        Counters.set("files", written.at(version).files().size());
    }

    @Setup(Level.Invocation)
    public void open() {
        lake = Data.open(requireNonNull(month).folder(), latencyMillis);
        scan = query.on(lake.table(table).at(version).scan(), columns(), month.workload());
    }

    @Benchmark
    public long time() throws IOException {
        Meter meter = new Meter();
        long rows = requireNonNull(month).run(requireNonNull(scan).meteredBy(meter), Drain.COUNT);
        Counters.set(meter.usage());
        return rows;
    }

    @TearDown(Level.Invocation)
    public void closeLake() {
        requireNonNull(lake).close();
    }

    @TearDown
    public void close() throws SQLException {
        requireNonNull(month).close();
    }

    private String columns() {
        return query == Query.EVERYTHING ? "price" : Query.USUAL_COLUMNS;
    }

    private static Table partitioned(Dataset month, Partitioning partitioning) {
        TableSpec spec = month.workload().spec().partitioning(partitioning);
        return Data.table(month.lake(), "partitioned-" + partitioning, spec, table -> Data.copy(month.scan(), table));
    }

    private static Table liveThenCompacted(Dataset month) {
        return Data.table(month.lake(), "live", month.workload().spec(), table -> {
            for (LocalDate date : month.workload().dates()) {
                Instant open = date.atTime(9, 30)
                        .atZone(month.workload().spec().session().zone())
                        .toInstant();
                for (int i = 0; i < LIVE_COMMITS_PER_SESSION; i++) {
                    Instant start = open.plus(LIVE_INTERVAL.multipliedBy(i));
                    Data.copy(month.scan().between(start, start.plus(LIVE_INTERVAL)), table);
                }
            }
            table.compact();
        });
    }
}
