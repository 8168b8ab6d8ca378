package io.ticklake.bench;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * Ticks on local disk in three forms, each made on first use and kept: a TickLake table with default settings, a QuestDB
 * table, and the plain lake, which is one zstd Parquet file for each date, sorted by symbol and time, in row groups of 65,536
 * rows.
 */
public final class Dataset implements AutoCloseable {
    /** The quarter, with a tenth of its prices, sizes, sides and venues null at random. */
    public static final String NULLABLE = "nullable";

    /** The quarter, with six random digits after the cents of each price, so that hardly two are equal. */
    public static final String EIGHT_DECIMALS = "eight-decimals";

    /** The table's name in the lake. */
    public static final String TABLE = "ticks";

    private final Path folder;
    private final Path shared;
    private final @Nullable Workload workload;
    private final @Nullable VendorFile vendor;
    private final Lake lake;
    private final Snapshot snapshot;
    private final BufferAllocator allocator = new RootAllocator();
    private @Nullable DuckDb duckDb;
    private @Nullable QuestDb questDb;
    private boolean plainWritten;

    private Dataset(String name, Workload workload, Function<Lake, Table> table) {
        this(name + "-" + workload.sessions(), workload, null, table);
    }

    private Dataset(
            String folderName, @Nullable Workload workload, @Nullable VendorFile vendor, Function<Lake, Table> table) {
        this.folder = Data.folder(folderName);
        this.shared = Data.shared(folderName);
        this.workload = workload;
        this.vendor = vendor;
        this.lake = TickLake.open(folder);
        this.snapshot = table.apply(lake).snapshot();
    }

    /** A {@link Workload} or a variant of the quarter, cut to this many sessions unless that is 0; or a {@link VendorFile}. */
    public static Dataset of(String name, int sessions) throws SQLException {
        VendorFile vendor = VendorFile.named(name).orElse(null);
        if (vendor != null) {
            return new Dataset(name, null, vendor, lake -> vendor.importInto(lake, TABLE));
        }
        boolean variant = name.equals(NULLABLE) || name.equals(EIGHT_DECIMALS);
        Workload whole = variant ? Workload.quarter() : Workload.named(name);
        Workload cut = sessions == 0 ? whole : whole.sessions(sessions);
        if (!variant) {
            return of(name, cut);
        }
        TableSpec spec = name.equals(NULLABLE) ? nullable(cut.spec()) : cut.spec();
        try (Dataset quarter = of("quarter", cut)) {
            return new Dataset(name, cut, lake -> Data.table(lake, TABLE, spec, table -> quarter.copyAs(name, table)));
        }
    }

    /** The orders workload, cut to this many events unless that is 0. */
    public static Dataset orders(int events) {
        return events == 0
                ? of("orders", Workload.orders())
                : of("orders-" + events, Workload.orders().eventsPerSession(events));
    }

    /** The quotes that go with a workload's trades. */
    public static Dataset quotesOf(String name, int sessions) {
        Workload quotes = Workload.named(name).quotes();
        return of(name + "-quotes", sessions == 0 ? quotes : quotes.sessions(sessions));
    }

    private static Dataset of(String name, Workload workload) {
        return new Dataset(name, workload, lake -> Data.table(lake, TABLE, workload.spec(), workload::appendTo));
    }

    public Workload workload() {
        return requireNonNull(workload, "This suite needs synthetic ticks");
    }

    public String priceColumn() {
        return vendor == null ? "price" : vendor.priceColumn;
    }

    public String sizeColumn() {
        return vendor == null ? "size" : vendor.sizeColumn;
    }

    public Path folder() {
        return folder;
    }

    /** The folder of the peers' forms, and of the checksums that every engine must give. */
    public Path shared() {
        return shared;
    }

    /** The lake in {@link #folder()}, where a suite may keep other tables of the same ticks. */
    public Lake lake() {
        return lake;
    }

    public Scan scan() {
        return snapshot.scan();
    }

    /** The Parquet files of our table, or of the plain lake. */
    public List<Path> files(boolean ours) throws SQLException, IOException {
        List<Path> files =
                snapshot.files().stream().map(file -> Path.of(file.location())).toList();
        if (ours) {
            return files;
        }
        List<Path> plain = new ArrayList<>();
        for (Path day : files.stream().map(Path::getParent).distinct().toList()) {
            plain.add(writePlain(day.getFileName().toString()));
        }
        return plain;
    }

    /** Every file of the peer's form, for a FROM clause. */
    public String from(Engine peer) throws SQLException, IOException {
        return read(peer, "date=*");
    }

    /** One date's files. Naming the folder spares the peer all partition pruning. */
    public String from(Engine peer, LocalDate date) throws SQLException, IOException {
        return read(peer, "date=" + date);
    }

    public long run(TickSource scan, Drain drain) throws IOException {
        try (ArrowReader reader = scan.toArrow(allocator)) {
            return drain.of(reader);
        }
    }

    public long run(String sql, DuckDb.Sink sink) throws SQLException, IOException {
        return duckDb().query(sql, allocator, sink);
    }

    /** QuestDB, with these ticks as its table {@link #TABLE}. */
    public QuestDb questDb() throws SQLException, IOException {
        if (questDb == null) {
            questDb = new QuestDb(QuestDbTable.folderOf(this));
        }
        return questDb;
    }

    @Override
    public void close() throws SQLException {
        if (duckDb != null) {
            duckDb.close();
        }
        if (questDb != null) {
            questDb.close();
        }
        lake.close();
        allocator.close();
    }

    private DuckDb duckDb() throws SQLException {
        if (duckDb == null) {
            duckDb = new DuckDb();
        }
        return duckDb;
    }

    private String read(Engine peer, String day) throws SQLException, IOException {
        if (peer == Engine.DUCKDB_PLAIN && !plainWritten) {
            plainWritten = !files(false).isEmpty();
        }
        Path table = peer == Engine.DUCKDB_OURS ? folder.resolve(TABLE) : shared.resolve("plain");
        return "read_parquet(" + DuckDb.literal(table + "/" + day + "/*.parquet") + ", hive_partitioning = false)";
    }

    private Path writePlain(String day) throws SQLException, IOException {
        Path file =
                Files.createDirectories(shared.resolve("plain").resolve(day)).resolve("ticks.parquet");
        if (!Files.exists(file)) {
            Path partial = file.resolveSibling("partial");
            duckDb().execute("COPY (SELECT * FROM " + read(Engine.DUCKDB_OURS, day) + " ORDER BY symbol, ts) TO "
                    + DuckDb.literal(partial) + " (FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 65536)");
            Files.move(partial, file);
        }
        return file;
    }

    private static TableSpec nullable(TableSpec spec) {
        List<Column> columns = new ArrayList<>(spec.schema().columns());
        columns.subList(2, columns.size()).replaceAll(column -> Column.optional(column.name(), column.type()));
        return spec.schema(new Schema(columns));
    }

    private void copyAs(String variant, Table table) {
        Random random = new Random(1);
        table.append(rows -> {
            try (TickCursor ticks = scan().replay()) {
                Map<String, TickCursor.ObjectField> fields = new TreeMap<>();
                scan().schema().names().stream().skip(2).forEach(name -> fields.put(name, ticks.objectField(name)));
                while (ticks.next()) {
                    rows.tick(ticks.timeNanos(), ticks.symbol());
                    fields.forEach((name, field) ->
                            rows.set(name, varied(variant, name, requireNonNull(field.get()), random)));
                }
            }
        });
    }

    private static @Nullable Object varied(String variant, String column, Object value, Random random) {
        if (variant.equals(NULLABLE)) {
            return random.nextInt(10) == 0 ? null : value;
        }
        return column.equals("price")
                ? (Math.rint((Double) value * 100) * 1e6 + random.nextInt(1_000_000)) / 1e8
                : value;
    }
}
