package io.ticklake.it.crossread;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.it.DeltaKernel;
import io.ticklake.it.DuckDb;
import io.ticklake.it.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Values that other lakes have rounded or escaped wrongly reach Delta Kernel unchanged, and its filters find them. */
class ExactValuesTest {
    private static final TableSpec NANOS = TableSpec.of(Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_NS),
            Column.required("symbol", ColumnType.STRING),
            Column.optional("id", ColumnType.INT64)));

    @TempDir
    Path folder;

    @Test
    void ticksOneNanosecondApartStayApartAlsoBefore1970() throws IOException {
        List<Long> times =
                List.of(-86_400_000_000_001L, -2L, -1L, 0L, 1L, 1_741_959_000_123_456_789L, 1_741_959_000_123_456_790L);
        try (Lake lake = TickLake.open(folder)) {
            Table table = lake.createTable("t", NANOS);
            table.append(rows -> times.forEach(time -> rows.tick(time, "BAGO")));
            for (long version : List.of(1L, checkpoint(table))) {
                assertThat(DeltaKernel.rows(folder.resolve("t"), version, List.of("ts")))
                        .extracting(row -> row.get(0))
                        .containsExactlyInAnyOrderElementsOf(times);
            }
        }
    }

    @Test
    void boundsBeyondWhatADoubleHoldsSkipExactlyTheOtherFiles() throws IOException {
        List<Long> ids = List.of(
                1L << 53,
                (1L << 53) + 1,
                1_741_959_000_123_456_789L,
                Long.MIN_VALUE,
                Long.MAX_VALUE - 1,
                Long.MAX_VALUE);
        try (Lake lake = TickLake.open(folder)) {
            Table table = lake.createTable("t", NANOS);
            ids.forEach(id -> table.append(rows -> rows.tick(0, "BAGO").set("id", (long) id)));
            for (long version : List.of((long) ids.size(), checkpoint(table))) {
                for (long id : ids) {
                    assertThat(DeltaKernel.rowsNotSkipped(folder.resolve("t"), version, List.of("id"), "id", "=", id))
                            .containsExactly(List.of(id));
                }
            }
        }
    }

    @Test
    void aFilterOnAFilesLastMicrosecondFindsIt() {
        Instant last = Instant.parse("2025-03-14T13:30:00.999999Z");
        try (Lake lake = TickLake.open(folder)) {
            Table table = lake.createTable("t", TableSpec.trades());
            table.append(rows -> rows.tick(last, "BAGO").set("price", 1).set("size", 1));
            table.append(rows ->
                    rows.tick(last.minusSeconds(1), "BAGO").set("price", 1).set("size", 1));
            assertThat(DeltaKernel.rowsNotSkipped(folder.resolve("t"), 2, List.of("ts"), "ts", ">=", last))
                    .containsExactly(List.of(last));
        }
    }

    @Test
    void symbolsWithReservedCharactersAreOrdinaryPartitionValues() throws SQLException {
        List<String> symbols = List.of(
                "BTC/USD",
                "BTCUSD",
                "^SPX",
                "ES=F",
                "M&M",
                "a%2Fb",
                "a/b",
                "..",
                "/",
                "SPY   250321C00500000",
                " X ",
                "日経225",
                "brk.b",
                "BRK.B",
                "a+b",
                "a:b",
                "*",
                "O'N",
                "__HIVE_DEFAULT_PARTITION__");
        try (Lake lake = TickLake.open(folder);
                Connection duck = DuckDb.connect()) {
            Table table = lake.createTable("a table+", NANOS.partitioning(Partitioning.DAY_AND_SYMBOL));
            table.append(rows -> symbols.forEach(symbol -> rows.tick(0, symbol).set("id", symbols.indexOf(symbol))));
            List<List<Object>> written = symbols.stream()
                    .map(symbol -> List.<Object>of(0L, symbol, (long) symbols.indexOf(symbol)))
                    .toList();
            Path location = folder.resolve("a table+");
            Rows.assertSame(
                    "Kernel", DeltaKernel.rows(location, 1, NANOS.schema().names()), written);
            Rows.assertSame("DuckDB", DuckDb.rows(duck, "FROM " + DuckDb.filesOf(table.snapshot())), written);
            for (String symbol : symbols) {
                assertThat(DeltaKernel.rowsNotSkipped(location, 1, List.of("symbol"), "symbol", "=", symbol))
                        .containsExactly(List.of(symbol));
            }
        }
    }

    /** Commits nothing until the log has a checkpoint, and returns that version. */
    private long checkpoint(Table table) {
        long version = 0;
        while (!Files.exists(folder.resolve("t/_delta_log/_last_checkpoint"))) {
            version = table.append(rows -> {}).version();
            assertThat(version).isLessThan(200);
        }
        return version;
    }
}
