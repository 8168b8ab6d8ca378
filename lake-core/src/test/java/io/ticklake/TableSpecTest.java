package io.ticklake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.InvalidInputException;
import java.util.List;
import java.util.Locale;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class TableSpecTest {
    private static final TableSpec TRADES = TableSpec.trades();

    @Test
    void rolesTakeTheSchemasSpellingInAnyLocale() {
        Schema schema = Schema.of(
                Column.required("TIME", ColumnType.TIMESTAMP_NS),
                Column.required("RIC", ColumnType.STRING),
                Column.required("Id", ColumnType.INT32));
        TableSpec spec = TableSpec.of(schema, "time", "ric").sequenceColumn("ID");
        assertThat(List.of(spec.timeColumn(), spec.symbolColumn(), spec.sequenceColumn()))
                .containsExactly("TIME", "RIC", "Id");
    }

    @Test
    void aColumnThatCannotPlayItsRoleIsNamed() {
        assertRefused(() -> TableSpec.of(TRADES.schema(), "price", "symbol"), "time column", "price double");
        assertRefused(() -> TableSpec.of(TRADES.schema(), "ts", "venue"), "symbol column", "nullable");
        assertRefused(() -> TRADES.sequenceColumn("price"), "an integer");
        assertRefused(() -> TRADES.sequenceColumn("seq"), "'seq'", "ts, symbol, price");
    }

    @Test
    void derivedAndRepeatedNamesAreRefused() {
        assertRefused(() -> TRADES.schema(TRADES.schema().with(Column.optional("Date", ColumnType.DATE))), "derived");
        TableSpec withMonth = TRADES.schema(TRADES.schema().with(Column.optional("month", ColumnType.INT8)));
        assertRefused(() -> withMonth.partitioning(Partitioning.MONTH), "'month'");
        assertRefused(() -> TRADES.schema().with(Column.optional("PRICE", ColumnType.FLOAT)), "twice");
        assertRefused(() -> Column.optional(" ", ColumnType.FLOAT), "name");
    }

    @Test
    void typesAndChoicesReadBackInAnyLetterCase() {
        for (ColumnType.Kind kind : ColumnType.Kind.values()) {
            ColumnType type = kind == ColumnType.Kind.DECIMAL ? ColumnType.decimal(38, 38) : new ColumnType(kind, 0, 0);
            assertThat(ColumnType.parse(" " + type.toString().toUpperCase(Locale.ROOT)))
                    .isEqualTo(type);
        }
        assertThat(Layout.parse("BY_TIME")).isEqualTo(Layout.BY_TIME).hasToString("by-time");
        assertThat(Partitioning.parse("day-and-symbol")).isEqualTo(Partitioning.DAY_AND_SYMBOL);
        assertRefused(() -> ColumnType.parse("decimal(39,0)"), "1 to 38");
        assertRefused(() -> ColumnType.parse("decimal(2,3)"), "scale");
        assertRefused(() -> ColumnType.parse("long"), "int64");
        assertRefused(() -> Compression.parse("gzip"), "zstd, snappy, none");
        assertRefused(() -> FileOptions.DEFAULTS.pageRows(0), "1 to");
    }

    private static void assertRefused(ThrowingCallable call, String... words) {
        assertThatThrownBy(call).isInstanceOf(InvalidInputException.class).hasMessageContainingAll(words);
    }
}
