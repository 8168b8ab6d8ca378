package io.ticklake.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.RowAppender;
import io.ticklake.Scan;
import io.ticklake.ScanPiece;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.error.InvalidInputException;
import io.ticklake.store.Stores;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TimeStampNanoVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A number that stands for a time is epoch nanoseconds, and one that plainly counts another unit is refused. */
class TimeUnitsTest {
    private static final long MILLIS = 1_742_083_190_000L;
    private static final long NANOS = MILLIS * 1_000_000;

    private final BufferAllocator allocator = new RootAllocator();
    private final Lake lake = TickLake.open(Stores.memory());
    private final Table table = lake.createTable(
            "ticks",
            TableSpec.of(Schema.of(
                    Column.required("ts", ColumnType.TIMESTAMP_NS),
                    Column.required("symbol", ColumnType.STRING),
                    Column.optional("seen", ColumnType.TIMESTAMP_US),
                    Column.optional("id", ColumnType.INT64))));

    @AfterEach
    void close() {
        lake.close();
        allocator.close();
    }

    @ParameterizedTest
    @CsvSource({"1742083190000,milliseconds", "1742083190000000,microseconds"})
    void aWriteInAnotherUnitIsRefusedWithTheRightNumber(long number, String unit) {
        List<Consumer<RowAppender>> writes = List.of(
                rows -> rows.tick(number, "A"),
                rows -> rows.tick(NANOS, "A").set("seen", number),
                rows -> rows.tick(NANOS, "A").set("seen", Long.valueOf(number)));
        for (Consumer<RowAppender> write : writes) {
            assertThatThrownBy(() -> table.append(rows -> write.accept(rows.tick(NANOS, "A"))))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll("Row 2", unit, "2025-03-15T23:59:50Z", "Give " + NANOS);
        }
        assertThatThrownBy(() -> appendArrow(numbers(NANOS, number)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("Row 2, column 'ts'", unit);
        assertThat(table.scan().count()).isZero();
    }

    @ParameterizedTest
    @ValueSource(longs = {631_152_000_000L, 4_102_444_799_999L, 631_152_000_000_000L, 4_102_444_799_999_999L})
    void theYears1990To2099AreCovered(long number) {
        assertThatThrownBy(() -> table.append(rows -> rows.tick(number, "A"))).hasMessageContaining("looks like");
    }

    @Test
    void otherNumbersAreStoredAsTheyAre() {
        long nineThirty = 34_200_000_000_000L;
        long[] numbers = {
            -MILLIS,
            0,
            1_000_000_000L,
            1_742_083_190L,
            631_151_999_999L,
            4_102_444_800_000L,
            nineThirty,
            631_151_999_999_999L,
            4_102_444_800_000_000L,
            NANOS
        };
        for (long number : numbers) {
            table.append(rows -> rows.tick(number, "A").set("id", MILLIS));
        }
        appendArrow(numbers(numbers));
        assertThat(times(table.scan().symbols("A"))).containsExactly(numbers);
        assertThat(times(table.scan().symbols("ARROW"))).containsExactly(numbers);
        assertThat(table.scan().where("id = " + MILLIS).count()).isEqualTo(numbers.length);
        assertThat(times(table.scan().symbols("A").where("ts IN (1000000000, " + nineThirty + ", " + NANOS + ")")))
                .containsExactly(1_000_000_000L, nineThirty, NANOS);
    }

    @Test
    void aTimeThatNamesItsUnitIsTakenAsItIs() {
        Instant early = Instant.ofEpochSecond(0, MILLIS);
        table.append(rows -> rows.tick(early, "A").set("seen", early));
        TimeStampNanoVector typed = new TimeStampNanoVector("ts", allocator);
        typed.setSafe(0, MILLIS);
        typed.setValueCount(1);
        appendArrow(typed);
        table.compact();

        Scan scan = table.scan().from(early).where("ts <= '" + early + "'");
        assertThat(times(Replay.of(scan, scan).asRows())).containsExactly(MILLIS, MILLIS, MILLIS, MILLIS);
        List<ScanPiece> pieces = scan.splitByDates(1);
        assertThat(times(pieces.get(0).scan(lake))).containsExactly(MILLIS, MILLIS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ts >= 1742083190000                  | milliseconds
            NOT (ts < 1.74208319E15)             | microseconds
            ts > 1742083190                      | epoch seconds
            ts > 1700000000                      | epoch seconds
            1742083190.25 <= ts                  | epoch seconds
            seen IN (0, 1742083190000)           | milliseconds
            seen BETWEEN 0 AND 1742083190000000  | microseconds
            """)
    void aFilterInAnotherUnitIsRefusedAndDeletesNothing(String text, String unit) {
        table.append(rows -> rows.tick(NANOS - 1, "A"));
        Filter filter = Filter.parse(text);

        assertThatThrownBy(() -> table.delete(filter))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(unit);
        assertThatThrownBy(() -> table.scan().where(filter)).hasMessageContaining(unit);
        assertThat(table.scan().count()).isOne();
        assertThat(Filter.parse(filter.toString())).isEqualTo(filter);
    }

    private BigIntVector numbers(long... values) {
        BigIntVector vector = new BigIntVector("ts", allocator);
        for (int row = 0; row < values.length; row++) {
            vector.setSafe(row, values[row]);
        }
        vector.setValueCount(values.length);
        return vector;
    }

    private void appendArrow(FieldVector times) {
        VarCharVector symbols = new VarCharVector("symbol", allocator);
        for (int row = 0; row < times.getValueCount(); row++) {
            symbols.setSafe(row, "ARROW".getBytes(UTF_8));
        }
        symbols.setValueCount(times.getValueCount());
        try (VectorSchemaRoot root = VectorSchemaRoot.of(times, symbols)) {
            table.append(root);
        }
    }

    private static long[] times(TickSource source) {
        List<Long> times = new ArrayList<>();
        try (TickCursor ticks = source.replay()) {
            while (ticks.next()) {
                times.add(ticks.timeNanos());
            }
        }
        return times.stream().mapToLong(Long::longValue).toArray();
    }
}
