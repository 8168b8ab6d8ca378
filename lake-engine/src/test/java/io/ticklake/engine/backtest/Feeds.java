package io.ticklake.engine.backtest;

import static io.ticklake.engine.model.Ticks.nanos;
import static io.ticklake.engine.model.Ticks.row;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.model.Oracle;
import io.ticklake.engine.model.RandomData;
import io.ticklake.engine.model.Ticks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Small seeded tables of trades and quotes, full of ties. A row is time, symbol, sequence, two nullable numbers and a size. */
final class Feeds {
    static final Instant START = Instant.parse("2025-03-10T00:00:00Z");

    private Feeds() {}

    static TableSpec spec(RandomData data, boolean sequenced, String first, String second) {
        Schema schema = Schema.of(
                Column.required("ts", data.oneOf(ColumnType.TIMESTAMP_US, ColumnType.TIMESTAMP_NS)),
                Column.required("symbol", ColumnType.STRING),
                Column.required("seq", ColumnType.INT64),
                Column.optional(first, ColumnType.DOUBLE),
                Column.optional(second, ColumnType.DOUBLE),
                Column.optional("size", ColumnType.INT32));
        TableSpec spec = TableSpec.of(schema)
                .partitioning(data.oneOf(Partitioning.values()))
                .fileOptions(FileOptions.DEFAULTS
                        .layout(data.oneOf(Layout.values()))
                        .sliceRows(data.oneOf(20, 5000))
                        .pageRows(16));
        return sequenced ? spec.sequenceColumn("seq") : spec;
    }

    /** Creates a table, fills it in three writes over four days, and returns its rows in replay order. */
    static List<List<Object>> fill(Lake lake, String name, TableSpec spec, RandomData data, int rowsPerWrite) {
        Table table = lake.createTable(name, spec);
        Oracle oracle = new Oracle(spec);
        Random random = data.random();
        for (int write = 0; write < 3; write++) {
            List<List<Object>> rows = new ArrayList<>();
            for (int i = 0; i < rowsPerWrite; i++) {
                long seconds = random.nextInt(8) * 43_200L + random.nextInt(6) * 25L;
                String symbol = seconds < 43_200 && random.nextInt(9) == 0 ? "RARE" : data.oneOf("A", "B", "C");
                rows.add(row(
                        nanos((START.getEpochSecond() + seconds) * 1_000_000_000L),
                        symbol,
                        (long) random.nextInt(4),
                        price(random),
                        price(random),
                        random.nextInt(9) == 0 ? null : (long) random.nextInt(5)));
            }
            Ticks.append(table, rows);
            oracle.append(rows);
        }
        return oracle.replay();
    }

    static Instant time(List<Object> row) {
        return (Instant) row.get(0);
    }

    private static Double price(Random random) {
        return random.nextInt(3) == 0 ? null : random.nextInt(10_000) / 100.0;
    }
}
