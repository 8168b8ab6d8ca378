package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.OnDuplicate;
import io.ticklake.Partitioning;
import io.ticklake.RowAppender;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.Transaction;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random transactions on tables with a key, against a map that takes the rows one at a time. */
class KeyPropertyTest {
    private static final Schema SCHEMA = Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_US),
            Column.required("symbol", ColumnType.STRING),
            Column.required("seq", ColumnType.INT32),
            Column.optional("id", ColumnType.STRING),
            Column.required("size", ColumnType.INT32));

    private record Row(long minute, String symbol, long seq, String id, long size) {
        List<Object> key() {
            return Arrays.asList(minute, symbol, id);
        }
    }

    @Property(tries = 150, seed = "13")
    void smallTransactions(@ForAll long seed) {
        check(new Random(seed), 40, 6);
    }

    /** Under the least memory these spill, go back to finished days, and take many windows. */
    @Property(tries = 4, seed = "13", shrinking = ShrinkingMode.OFF)
    void largeTransactions(@ForAll long seed) {
        check(new Random(seed), 90_000, 3000);
    }

    @Property(tries = 100, seed = "13")
    void dedupeLeavesWhatAKeyWouldHaveFromTheStart(@ForAll long seed) {
        Random random = new Random(seed);
        OnDuplicate rule = OnDuplicate.values()[random.nextInt(2)];
        Map<List<Object>, Row> model = new LinkedHashMap<>();
        try (Lake lake = TickLake.open(Stores.memory(), LakeOptions.defaults().threads(1))) {
            Table table = lake.createTable("t", spec(random));
            for (int write = 0; write < 4; write++) {
                List<Row> rows = rows(random, 30, 4);
                table.append(to -> add(rows, to));
                rows.forEach(row -> put(model, row, rule));
            }
            table.dedupe(List.of("id"), rule);
            assertThat(replay(table)).isEqualTo(inReplayOrder(model, false));
        }
    }

    private static void check(Random random, int maxRows, int minutes) {
        OnDuplicate rule = OnDuplicate.values()[random.nextInt(2)];
        boolean sequenced = random.nextBoolean();
        TableSpec spec = spec(random).key(List.of("id"), rule);
        Map<List<Object>, Row> model = new LinkedHashMap<>();
        try (Lake lake = TickLake.open(
                Stores.memory(),
                LakeOptions.defaults().threads(1 + random.nextInt(2)).memoryBytes(4 << 20))) {
            Table table = lake.createTable("t", sequenced ? spec.sequenceColumn("seq") : spec);
            for (int commit = 0; commit < 3; commit++) {
                try (Transaction transaction = table.begin()) {
                    for (int step = random.nextInt(3); step >= 0; step--) {
                        if (random.nextInt(4) == 0) {
                            transaction.delete(Filter.equal("size", 1));
                            model.values().removeIf(row -> row.size == 1);
                        } else {
                            List<Row> rows = rows(random, maxRows, minutes);
                            transaction.append(to -> add(rows, to));
                            Map<List<Object>, Row> write = new LinkedHashMap<>();
                            rows.forEach(row -> put(write, row, rule));
                            write.values().forEach(row -> put(model, row, rule));
                        }
                    }
                    transaction.commit();
                }
                assertThat(replay(table).equals(inReplayOrder(model, sequenced)))
                        .as("after commit %d", commit)
                        .isTrue();
            }
        }
    }

    private static TableSpec spec(Random random) {
        return TableSpec.of(SCHEMA)
                .partitioning(Partitioning.values()[random.nextInt(4)])
                .layout(Layout.values()[random.nextInt(3)]);
    }

    /** In no order, in time order, or as two runs in time order, like overlapping files. */
    private static List<Row> rows(Random random, int maxRows, int minutes) {
        long spacing = minutes < 100 ? 500 : 1;
        List<Row> rows = new ArrayList<>(Stream.generate(() -> new Row(
                        random.nextInt(minutes) * spacing,
                        "S" + random.nextInt(2),
                        random.nextInt(2),
                        random.nextInt(4) == 0 ? null : "id" + random.nextInt(3),
                        1 + random.nextInt(2)))
                .limit(1 + random.nextInt(maxRows))
                .toList());
        int sorted = List.of(0, rows.size(), rows.size() * 9 / 10).get(random.nextInt(3));
        rows.subList(0, sorted).sort(Comparator.comparingLong(Row::minute));
        if (sorted > 0) {
            rows.subList(sorted, rows.size()).sort(Comparator.comparingLong(Row::minute));
        }
        return rows;
    }

    private static void put(Map<List<Object>, Row> table, Row row, OnDuplicate rule) {
        if (rule == OnDuplicate.REPLACE && !row.equals(table.get(row.key()))) {
            table.remove(row.key());
        }
        table.putIfAbsent(row.key(), row);
    }

    private static List<Row> inReplayOrder(Map<List<Object>, Row> model, boolean sequenced) {
        return model.values().stream()
                .sorted(Comparator.comparingLong(Row::minute)
                        .thenComparingLong(row -> sequenced ? row.seq : 0)
                        .thenComparing(Row::symbol))
                .toList();
    }

    private static void add(List<Row> rows, RowAppender to) {
        rows.forEach(row -> to.tick(Tick.at(0, row.minute * 60), row.symbol)
                .set("seq", row.seq)
                .set("id", row.id)
                .set("size", row.size));
    }

    private static List<Row> replay(Table table) {
        List<Row> rows = new ArrayList<>();
        try (TickCursor ticks = table.scan().replay()) {
            TickCursor.LongField seq = ticks.longField("seq");
            TickCursor.ObjectField id = ticks.objectField("id");
            TickCursor.LongField size = ticks.longField("size");
            while (ticks.next()) {
                long minute = Duration.between(Tick.at(0, 0), Instant.ofEpochSecond(0, ticks.timeNanos()))
                        .toMinutes();
                rows.add(new Row(minute, ticks.symbol(), seq.get(), (String) id.get(), size.get()));
            }
        }
        return rows;
    }
}
