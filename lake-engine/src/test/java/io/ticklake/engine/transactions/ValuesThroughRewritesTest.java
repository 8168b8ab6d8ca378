package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Compaction;
import io.ticklake.Diff;
import io.ticklake.Filter;
import io.ticklake.Layout;
import io.ticklake.Meter;
import io.ticklake.Partitioning;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.model.Oracle;
import io.ticklake.engine.model.RandomData;
import io.ticklake.engine.model.Ticks;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Edge values stay exact, and findable, through deletes, compaction, checkpoints and vacuum. */
class ValuesThroughRewritesTest extends TableFixture {
    /** Compacts, vacuums, and reopens the table from a checkpoint with no commit before it. */
    private Table maintained() {
        table.compact();
        table.vacuum(ALL);
        while (table.snapshot().version() % 10 != 0) {
            table.append(rows -> {});
        }
        String log = table.name() + "/_delta_log/";
        memory.delete(
                LongStream.range(0, table.snapshot().version())
                        .mapToObj(version -> String.format(Locale.ROOT, "%s%020d.json", log, version))
                        .toList(),
                new Meter());
        return other();
    }

    @ParameterizedTest
    @EnumSource(names = {"DAY", "DAY_AND_SYMBOL"})
    void nanosecondsExtremeLongsTinyPricesAndOddSymbolsAreEachFoundAgain(Partitioning partitioning) {
        TableSpec spec = TableSpec.of(Schema.of(
                        Column.required("ts", ColumnType.TIMESTAMP_NS),
                        Column.required("symbol", ColumnType.STRING),
                        Column.required("big", ColumnType.INT64),
                        Column.required("price", ColumnType.decimal(18, 8)),
                        Column.required("sent", ColumnType.TIMESTAMP_US)))
                .partitioning(partitioning);
        table = lake.createTable("edges", spec);
        long lastNano = 1_741_996_799_999_999_999L;
        long[] times = {-2, -1, 0, lastNano - 1, lastNano};
        long[] bigs = {(1L << 53) + 1, lastNano, Long.MIN_VALUE, Long.MAX_VALUE};
        String[] prices = {"0.00390625", "0.00000001", "-37.63000000", "9999999999.99999999"};
        List<List<Object>> rows = IntStream.range(0, RandomData.SYMBOLS.size())
                .mapToObj(i -> Ticks.row(
                        Ticks.nanos(times[i % 5]),
                        RandomData.SYMBOLS.get(i),
                        bigs[i % 4],
                        new BigDecimal(prices[i % 4]),
                        Instant.ofEpochSecond(i - 3, 999_999_000)))
                .toList();
        Oracle oracle = new Oracle(spec);
        for (int write = 0; write < 2; write++) {
            Ticks.append(table, rows);
            oracle.append(rows);
        }

        Table reopened = maintained();

        assertThat(Ticks.replay(reopened.scan())).isEqualTo(oracle.replay());
        for (List<Object> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                int index = column;
                assertThat(reopened.scan()
                                .where(Filter.equal(spec.schema().column(index).name(), row.get(index)))
                                .count())
                        .as("%s", row.get(index))
                        .isEqualTo(2
                                * rows.stream()
                                        .filter(other -> other.get(index).equals(row.get(index)))
                                        .count());
            }
        }
        assertThat(storedFiles()).containsExactlyInAnyOrderElementsOf(locations(reopened.snapshot()));
    }

    static LongStream seeds() {
        return LongStream.range(0, 25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomTablesEqualTheOracleAfterRandomDeletes(long seed) {
        RandomData data = new RandomData(seed * 7919);
        TableSpec spec = data.spec();
        Oracle oracle = new Oracle(spec);
        table = lake.createTable("random", spec);
        for (int round = 0; round < 3; round++) {
            List<List<Object>> rows = data.rows(spec, 60);
            Ticks.append(table, rows);
            oracle.append(rows);
            RandomData.Condition doomed = data.condition(spec, oracle, 2);
            int before = oracle.rows().size();
            Commit delete = table.delete(doomed.filter());
            oracle.rows().removeIf(row -> Boolean.TRUE.equals(doomed.naive().apply(row)));
            assertThat(delete.rowsRemoved())
                    .as("%s", doomed.filter())
                    .isEqualTo(before - oracle.rows().size());
            assertThat(table.diff(delete.version() - 1, delete.version()))
                    .extracting(Diff::rowsAdded, Diff::rowsRemoved)
                    .containsExactly(0L, delete.rowsRemoved());
        }
        table.compact(Compaction.DEFAULTS.layout(data.oneOf(Layout.values())));
        assertThat(table.verify().problems()).isEmpty();

        Table reopened = maintained();

        assertThat(Ticks.replay(reopened.scan())).isEqualTo(oracle.replay());
        for (int query = 0; query < 5; query++) {
            RandomData.Condition condition = data.condition(spec, oracle, 1);
            assertThat(Ticks.replay(reopened.scan().where(condition.filter())))
                    .as("%s", condition.filter())
                    .isEqualTo(oracle.replay(condition.naive(), spec.schema().names()));
        }
        assertThat(reopened.compact()).isEmpty();
    }
}
