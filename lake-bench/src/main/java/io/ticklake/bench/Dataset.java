package io.ticklake.bench;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TickSource;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * A workload on local disk in two forms, made on first use and kept: a TickLake table with default settings, and the plain
 * lake, which is one zstd Parquet file for each date, sorted by symbol and time, in row groups of 65,536 rows.
 */
public final class Dataset implements AutoCloseable {
    private final Workload workload;
    private final Path folder;
    private final Lake lake;
    private final DuckDb duckDb;
    private final BufferAllocator allocator = new RootAllocator();
    private final Snapshot snapshot;

    /** Opens the data in a sub-folder of the one that {@code ticklake.benchData} names. */
    public Dataset(String name, Workload workload) throws SQLException, IOException {
        this.workload = workload;
        this.folder = Path.of(System.getProperty("ticklake.benchData", "target/data"))
                .toAbsolutePath()
                .resolve(name + "-" + workload.sessions());
        this.lake = TickLake.open(folder);
        this.duckDb = new DuckDb();
        Table table = lake.findTable("ticks").orElseGet(() -> lake.createTable("ticks", workload.spec()));
        if (table.snapshot().version() == 0) {
            workload.appendTo(table);
        }
        this.snapshot = table.snapshot();
        for (LocalDate date : workload.dates()) {
            writePlain(date);
        }
    }

    /** A named workload, cut to this many sessions unless that is 0. */
    public static Dataset of(String name, int sessions) throws SQLException, IOException {
        Workload whole = Workload.named(name);
        return new Dataset(name, sessions == 0 ? whole : whole.sessions(sessions));
    }

    public Workload workload() {
        return workload;
    }

    public Scan scan() {
        return snapshot.scan();
    }

    /** Every file of the peer's form, for a FROM clause. */
    public String from(Engine peer) {
        return read(peer, "*");
    }

    /** One date's files. Naming the folder spares the peer all partition pruning. */
    public String from(Engine peer, LocalDate date) {
        return read(peer, date.toString());
    }

    public long run(TickSource scan, Drain drain) throws IOException {
        try (ArrowReader reader = scan.toArrow(allocator)) {
            return drain.of(reader);
        }
    }

    public long run(String sql, Drain drain) throws SQLException, IOException {
        return duckDb.query(sql, allocator, drain);
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
        lake.close();
        allocator.close();
    }

    private String read(Engine peer, String date) {
        return "read_parquet("
                + DuckDb.literal(
                        folder + (peer == Engine.DUCKDB_OURS ? "/ticks" : "/plain") + "/date=" + date + "/*.parquet")
                + ", hive_partitioning = false)";
    }

    private void writePlain(LocalDate date) throws SQLException, IOException {
        Path file = folder.resolve("plain/date=" + date + "/ticks.parquet");
        if (!Files.exists(file)) {
            Path partial = Files.createDirectories(folder.resolve("plain/date=" + date))
                    .resolve("partial");
            duckDb.execute("COPY (SELECT * FROM " + from(Engine.DUCKDB_OURS, date) + " ORDER BY symbol, ts) TO "
                    + DuckDb.literal(partial) + " (FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 65536)");
            Files.move(partial, file);
        }
    }
}
